package dev.baton.domain.presence;

import dev.baton.domain.evidence.Spans;
import dev.baton.domain.time.TimeWindow;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A presence check, identified by {@code dueAtMs}, the amount of credited time at which it became
 * due. A check that is due but not yet issued has {@link TimeWindow#NEVER} as {@code askedAt}.
 */
public record PresenceCheck(
    long dueAtMs, Instant askedAt, Instant expiresAt, Optional<Instant> answeredAt) {
  public enum Status {
    OPEN,
    ANSWERED,
    MISSED
  }

  /** Returns false while the check is due, but the user has not been present to see it. */
  public boolean isAsked() {
    return askedAt.isBefore(TimeWindow.NEVER);
  }

  /**
   * Returns the status at {@code now}. A check that was answered after it expired remains {@code
   * MISSED}.
   */
  public Status getStatusAt(Instant now) {
    if (answeredAt.orElse(now).isAfter(expiresAt)) {
      return Status.MISSED;
    }
    return isPending() ? Status.OPEN : Status.ANSWERED;
  }

  boolean isPending() {
    return answeredAt.isEmpty();
  }

  /**
   * Keeps the earliest issue time and the earliest answer, so reissuing a check does not extend its
   * deadline.
   */
  PresenceCheck merge(PresenceCheck other) {
    PresenceCheck first =
        Collections.min(
            List.of(this, other),
            Comparator.comparing(PresenceCheck::askedAt).thenComparing(PresenceCheck::expiresAt));
    return new PresenceCheck(
        dueAtMs,
        first.askedAt,
        first.expiresAt,
        Stream.concat(answeredAt.stream(), other.answeredAt.stream()).min(Instant::compareTo));
  }

  /** Removes an answer that came after both the check's deadline and {@code periodEnd}. */
  PresenceCheck dropAnswerAfter(Instant periodEnd) {
    return new PresenceCheck(
        dueAtMs,
        askedAt,
        expiresAt,
        answeredAt.filter(at -> !at.isAfter(expiresAt) || at.isBefore(periodEnd)));
  }

  /** Returns all time before the answer, which is unbounded if there is no answer. */
  Spans getTimeBeforeAnswer() {
    return Spans.of(0, answeredAt.map(Instant::toEpochMilli).orElse(Long.MAX_VALUE));
  }

  /** Returns the time between expiry and the answer, which is not credited. */
  Spans getOverdueTime() {
    return getTimeBeforeAnswer().minus(Spans.of(0, expiresAt.toEpochMilli()));
  }
}
