package dev.baton.domain.time;

import dev.baton.domain.Invalid;
import dev.baton.domain.evidence.Spans;
import java.time.Instant;
import java.util.Optional;

/**
 * The time in which a task is open: from {@code opensAt}, inclusive, to {@code closesAt},
 * exclusive.
 */
public record TimeWindow(Instant opensAt, Instant closesAt) {
  /** The sentinel for "no end", which is later than any instant that Baton accepts. */
  public static final Instant NEVER = Instant.parse("9999-12-31T00:00:00Z");

  public static final TimeWindow ALWAYS = new TimeWindow(Instant.EPOCH, NEVER);

  public TimeWindow {
    if (!opensAt.isBefore(closesAt)) {
      throw new Invalid("closes_at", "must be later than opens_at.");
    }
  }

  public static TimeWindow of(Optional<Instant> opensAt, Optional<Instant> closesAt) {
    return new TimeWindow(opensAt.orElse(Instant.EPOCH), closesAt.orElse(NEVER));
  }

  /** Returns {@code opensAt}, or empty if the window has no start. */
  public Optional<Instant> findOpensAt() {
    return Optional.of(opensAt).filter(Instant.EPOCH::isBefore);
  }

  /** Returns {@code closesAt}, or empty if the window has no end. */
  public Optional<Instant> findClosesAt() {
    return Optional.of(closesAt).filter(NEVER::isAfter);
  }

  /** Returns {@code instant}, or the window's last instant if it had closed by then. */
  public Instant clampToEnd(Instant instant) {
    return instant.isBefore(closesAt) ? instant : closesAt.minusMillis(1);
  }

  public boolean overlaps(TimeWindow other) {
    return opensAt.isBefore(other.closesAt) && other.opensAt.isBefore(closesAt);
  }

  public Spans toSpans() {
    return Spans.between(opensAt, closesAt);
  }

  public boolean contains(Instant instant) {
    return !instant.isBefore(opensAt) && instant.isBefore(closesAt);
  }

  /**
   * Returns this window without the time before {@code instant}. At least its last millisecond
   * remains.
   */
  public TimeWindow dropBefore(Instant instant) {
    return instant.isAfter(opensAt) ? new TimeWindow(clampToEnd(instant), closesAt) : this;
  }
}
