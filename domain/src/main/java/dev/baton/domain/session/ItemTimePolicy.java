package dev.baton.domain.session;

import dev.baton.domain.evaluator.BeatEvaluator;
import dev.baton.domain.evaluator.Interval;
import dev.baton.domain.evaluator.ItemTimeEvaluator;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.ItemTracks;
import dev.baton.domain.evidence.Spans;
import java.time.Duration;
import java.util.Optional;

/**
 * Assigns a session's time to the items of an {@link ItemTimeEvaluator}. Other evaluators have no
 * items, so every result is empty for them.
 */
public final class ItemTimePolicy {
  private record Item(String track, Duration requiredTime) {}

  private ItemTimePolicy() {}

  /**
   * Returns the time of {@code interval} in the track of the item that was reported at its start.
   */
  public static Evidence observeItemTime(BeatEvaluator evaluator, Interval interval) {
    return findItem(evaluator, interval.before())
        .map(item -> Evidence.of(item.track, Spans.between(interval.from(), interval.to())))
        .orElse(Evidence.NONE);
  }

  /** Returns the time that the item in {@code readings} requires in addition to {@code saved}. */
  public static Optional<Duration> findRemainingTime(
      BeatEvaluator evaluator, Readings readings, Evidence saved) {
    return findItem(evaluator, readings)
        .map(item -> item.requiredTime.minusMillis(saved.track(item.track).total()));
  }

  /** Returns true if {@code after} reports an item that {@code before} does not. */
  static boolean entersItem(BeatEvaluator evaluator, Readings before, Readings after) {
    Optional<Item> item = findItem(evaluator, after);
    return item.isPresent() && !item.equals(findItem(evaluator, before));
  }

  private static Optional<Item> findItem(BeatEvaluator evaluator, Readings readings) {
    if (!(evaluator instanceof ItemTimeEvaluator itemEvaluator)) {
      return Optional.empty();
    }
    double value = readings.get(itemEvaluator.itemReading()).orElse(-1);
    if (value < 0 || value > ItemTimeEvaluator.MAX_ITEM || value != Math.rint(value)) {
      return Optional.empty();
    }
    int number = (int) value;
    return itemEvaluator
        .findRequiredTime(number)
        .map(requiredTime -> new Item(ItemTracks.getTrackName(number), requiredTime));
  }
}
