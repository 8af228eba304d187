package dev.baton.domain.session;

/** Whether a heartbeat must persist its progress. */
public enum SaveRequirement {
  /** No save is needed. */
  NONE,
  /** A best-effort save. If it fails, the token keeps the time and no error is reported. */
  ROUTINE,
  /**
   * The client requested the save, it may complete the task, or the task has closed. A failure must
   * be reported.
   */
  REQUIRED,
  /** The token has reached its limit of pending spans. */
  TOKEN_FULL
}
