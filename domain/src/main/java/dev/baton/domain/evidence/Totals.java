package dev.baton.domain.evidence;

import java.time.Duration;

/** The size of each evidence track. A token contains only these totals of the saved evidence. */
@FunctionalInterface
public interface Totals {

  /**
   * {@return the number of integers in a track, or zero if the track does not exist}
   *
   * @param track the name of the track
   */
  long of(String track);

  /** {@return the credited time} */
  default Duration time() {
    return Duration.ofMillis(of(Evidence.TIME));
  }
}
