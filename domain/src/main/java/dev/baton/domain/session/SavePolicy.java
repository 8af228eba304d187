package dev.baton.domain.session;

import java.time.Duration;

/**
 * Decides when a heartbeat has to access storage.
 *
 * @param saveInterval the amount of unsaved time at which a routine save is due
 */
public record SavePolicy(Duration saveInterval) {
  /** The delay of the next routine save after a failed save. */
  private static final Duration SAVE_BACKOFF = Duration.ofSeconds(30);

  /** Returns whether {@code session}, which resulted from {@code heartbeat}, has to be saved. */
  public SaveRequirement getRequirement(Session session, Heartbeat heartbeat) {
    if (session.presence().isPreviousPeriodDirty()) {
      return SaveRequirement.REQUIRED;
    }
    if (session.findCompletion().isPresent()) {
      return SaveRequirement.NONE;
    }
    if (session.pending().isFull()) {
      return SaveRequirement.TOKEN_FULL;
    }
    if (heartbeat.save() || mayCompleteOrClose(session)) {
      return SaveRequirement.REQUIRED;
    }
    return isRoutineSaveDue(session, heartbeat)
            && !session.lastHeartbeatAt().isBefore(session.saveFailedAt().plus(SAVE_BACKOFF))
        ? SaveRequirement.ROUTINE
        : SaveRequirement.NONE;
  }

  /** Returns true if the task has closed, or a save may reach its target or a milestone. */
  private static boolean mayCompleteOrClose(Session session) {
    return (session.isSnapshotStale() && session.snapshot().closesTask())
        || (session.mayReachTarget() && !session.presence().blocksCompletion())
        || session.isMilestoneDue();
  }

  private boolean isRoutineSaveDue(Session session, Heartbeat heartbeat) {
    return session.isSnapshotStale()
        || !session.presence().listDirtyPeriods().isEmpty()
        // Tracks have no timestamps, so they can be matched to overlapping time only within one
        // contiguous span.
        || (session.snapshot().exclusive()
            && heartbeat.resume()
            && session.pending().hasEvaluatorTracks())
        || session.pending().getTotalTime().compareTo(saveInterval) >= 0;
  }
}
