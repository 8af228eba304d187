package dev.baton.domain.session;

/** The result of processing a heartbeat. */
public enum HeartbeatOutcome {
  CREDITED,
  /** The server's time is before the last heartbeat, or has already been credited. */
  CLOCK_BEHIND,
  GAP_EXCEEDED,
  RESUMED,
  CHECK_MISSED,
  COMPLETED,
  ALREADY_DONE;

  /**
   * Returns true if the gap before the heartbeat is credited, except for time that is already
   * credited.
   */
  boolean isCreditable() {
    return this == CREDITED || this == CLOCK_BEHIND;
  }
}
