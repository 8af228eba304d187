package dev.baton.domain.evaluator;

import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.ItemTracks;
import dev.baton.domain.evidence.Spans;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A heartbeat evaluator for numbered items, such as slides or sections, that each require some
 * time. The page reports the current item in one reading, and calls {@code tracker.sendReadings()}
 * when it changes. Compute the progress from {@code totals.of(COMPLETED_ITEMS)}.
 *
 * <p>Baton credits each interval to the item that was reported at its start, and sums an item's
 * time over all visits and sessions. An instant counts only for the item that saves it first, so
 * the sum over all items never exceeds the time that has elapsed on the server's clock. A heartbeat
 * saves when it reports another item, and when its item reaches the required time.
 *
 * @since 0.3.0
 */
public interface ItemTimeEvaluator extends BeatEvaluator {
  /** The track that contains the number of each item that has its required time. */
  String COMPLETED_ITEMS = "completed items";

  /** The highest item number. */
  int MAX_ITEM = 2000;

  /**
   * {@return the name of the reading that contains the number of the current item} While that
   * reading is missing, or is not an integer from 0 to {@value #MAX_ITEM}, time counts for no item.
   */
  String itemReading();

  /**
   * {@return the positive time that an item requires, or empty if the item does not count} After an
   * edit of the task, the saved time is evaluated against the new result.
   *
   * @param item a number from 0 to {@value #MAX_ITEM} that a client has reported
   */
  Optional<Duration> findRequiredTime(int item);

  /** {@return a list of {@link #itemReading()}} An override must include that name. */
  @Override
  default List<String> remembered() {
    return List.of(itemReading());
  }

  /**
   * {@return no evidence} Baton records the time of each item itself. Override this method only to
   * add other tracks.
   */
  @Override
  default Evidence observe(Interval interval) {
    return Evidence.NONE;
  }

  /**
   * {@return {@code saved} with the time of each item replaced by {@link #COMPLETED_ITEMS}} An
   * override must start from {@code ItemTimeEvaluator.super.counted(saved)}.
   */
  @Override
  default Evidence counted(Evidence saved) {
    List<Spans> completedItems =
        ItemTracks.getTimeByItem(saved).entrySet().stream()
            .filter(item ->
                findRequiredTime(item.getKey())
                    .filter(requiredTime -> item.getValue().total() >= requiredTime.toMillis())
                    .isPresent())
            .map(item -> Spans.at(item.getKey()))
            .toList();
    return ItemTracks.removeItemTracks(saved).with(COMPLETED_ITEMS, Spans.unionOf(completedItems));
  }
}
