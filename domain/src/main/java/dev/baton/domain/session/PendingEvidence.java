package dev.baton.domain.session;

import dev.baton.domain.evaluator.BeatEvaluator;
import dev.baton.domain.evaluator.Interval;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.ItemTracks;
import dev.baton.domain.evidence.Spans;
import java.time.Duration;
import java.time.Instant;

/**
 * The evidence that exists only in the token: {@code current} from while the {@link
 * ProgressSnapshot} is valid, and {@code nextPeriod} from after that. They are separate because
 * they count for different periods.
 */
public record PendingEvidence(Evidence current, Evidence nextPeriod) {
  public static final PendingEvidence NONE = new PendingEvidence(Evidence.NONE, Evidence.NONE);

  /** Limits the token size. */
  private static final int MAX_SPANS = 48;

  /**
   * Adds a credited {@code interval}, split at the end of the period. Nothing is added to a
   * completed period.
   */
  PendingEvidence addInterval(Interval interval, ProgressSnapshot snapshot) {
    // A split interpolates the readings, so the item is determined before it.
    return addInterval(
        interval, ItemTimePolicy.observeItemTime(snapshot.getEvaluator(), interval), snapshot);
  }

  private PendingEvidence addInterval(
      Interval interval, Evidence itemTime, ProgressSnapshot snapshot) {
    Instant end = snapshot.validUntil();
    if (!interval.from().isBefore(end)) {
      return new PendingEvidence(
          current, mergeInterval(nextPeriod, interval, itemTime, snapshot.getEvaluator()));
    }
    if (interval.to().isAfter(end)) {
      return addInterval(interval.until(end), itemTime, snapshot)
          .addInterval(interval.since(end), itemTime, snapshot);
    }
    return snapshot.completion().isPresent()
        ? this
        : new PendingEvidence(
            mergeInterval(current, interval, itemTime, snapshot.getEvaluator()), nextPeriod);
  }

  Duration getTotalTime() {
    return current.totals().time().plus(nextPeriod.totals().time());
  }

  Spans getTimeSpans() {
    return current.time().union(nextPeriod.time());
  }

  public int getSpanCount() {
    return current.spanCount() + nextPeriod.spanCount();
  }

  /** Returns true if the evaluator has observed anything besides the time. */
  boolean hasEvaluatorTracks() {
    return !current.union(nextPeriod).with(Evidence.TIME, Spans.NONE).isEmpty();
  }

  boolean isFull() {
    return getSpanCount() >= MAX_SPANS;
  }

  private static Evidence mergeInterval(
      Evidence evidence, Interval interval, Evidence itemTime, BeatEvaluator evaluator) {
    Spans time = Spans.between(interval.from(), interval.to());
    Evidence observed = evaluator.observe(interval).with(Evidence.TIME, time);
    return evaluator.merge(
        evidence,
        itemTime.isEmpty()
            ? observed
            : observed.union(ItemTracks.restrictItemTracks(itemTime, time)));
  }
}
