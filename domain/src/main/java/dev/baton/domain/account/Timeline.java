package dev.baton.domain.account;

import dev.baton.domain.evaluator.Evaluator;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongPredicate;

/**
 * The evidence of one task period as a function of time.
 *
 * @param extent covers every instant at which the evidence grew
 * @param evidenceBy returns the evidence up to and including an instant
 */
record Timeline(Spans extent, Function<Instant, Evidence> evidenceBy) {

  /**
   * Returns the timeline of evidence from sessions. The evaluator's own tracks have no dates, so
   * evidence that has any is known only as of its last instant.
   */
  static Timeline ofSessions(Evidence evidence) {
    Spans time = evidence.time();
    if (evidence.tracks().size() == 1) {
      return new Timeline(time, instant -> Evidence.of(Evidence.TIME, time.dropAfter(instant)));
    }
    return new Timeline(
        time.findLastInstant().map(time::dropBefore).orElse(Spans.NONE), _ -> evidence);
  }

  /**
   * Returns the first instant before {@code limit} at which {@code evaluator} reaches its target.
   * More evidence never gives less progress, so a binary search finds it.
   */
  Optional<Instant> findTargetReachedAt(Evaluator evaluator, Instant limit) {
    LongPredicate isReachedBy =
        millis -> evaluator.progress(evidenceBy.apply(Instant.ofEpochMilli(millis))).reached();
    long low = extent.findFirstInstant().orElse(limit).toEpochMilli();
    long high =
        Math.min(extent.findLastInstant().orElse(limit).toEpochMilli(), limit.toEpochMilli() - 1);
    if (low > high || !isReachedBy.test(high)) {
      return Optional.empty();
    }
    // The first probe is just before the end, as the latest signal is usually the deciding one.
    for (long probe = high - 1; low < high; probe = low + (high - low) / 2) {
      if (isReachedBy.test(probe)) {
        high = probe;
      } else {
        low = probe + 1;
      }
    }
    return Optional.of(Instant.ofEpochMilli(high));
  }
}
