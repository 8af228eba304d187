package dev.baton.domain.evaluator;

import java.time.Duration;
import java.time.Instant;

/**
 * The credited time between two heartbeats, with the client's readings at each end. The instants
 * come from the server's clock. The readings are unverified client input.
 *
 * <p>An interval that crosses the end of a period is split there. Remembered readings are
 * interpolated at the boundary, and can therefore be fractions.
 *
 * @param from the time of the previous heartbeat or of the session's start, inclusive
 * @param to the time of this heartbeat, exclusive
 * @param before the previous request's readings that {@link BeatEvaluator#remembered()} names
 * @param after all readings of this heartbeat
 */
public record Interval(Instant from, Instant to, Readings before, Readings after) {

  /** {@return the time from {@link #from()} to {@link #to()}} */
  public Duration length() {
    return Duration.between(from, to);
  }

  /**
   * {@return the part before {@code splitAt}}
   *
   * @param splitAt an instant inside this interval
   */
  public Interval until(Instant splitAt) {
    return new Interval(from, splitAt, before, interpolateReadings(splitAt));
  }

  /**
   * {@return the part that starts at {@code splitAt}}
   *
   * @param splitAt an instant inside this interval
   */
  public Interval since(Instant splitAt) {
    return new Interval(splitAt, to, interpolateReadings(splitAt), after);
  }

  private Readings interpolateReadings(Instant splitAt) {
    return before.interpolate(
        after, (double) Duration.between(from, splitAt).toMillis() / length().toMillis());
  }
}
