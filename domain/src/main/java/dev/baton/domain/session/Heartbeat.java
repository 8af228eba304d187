package dev.baton.domain.session;

import dev.baton.domain.evaluator.Readings;
import java.util.Optional;

/**
 * The data that a client sends with a heartbeat.
 *
 * @param resume credit nothing for the gap before this heartbeat
 * @param save store progress now
 * @param answer the id of the presence check that the user has answered
 * @param away whether the page is hidden from the user, if the client reports it
 */
public record Heartbeat(
    boolean resume,
    boolean save,
    Readings readings,
    Optional<String> answer,
    Optional<Boolean> away) {
  public Heartbeat(boolean resume, boolean save, Readings readings) {
    this(resume, save, readings, Optional.empty(), Optional.empty());
  }

  /**
   * Returns true if the user can see a presence check in the response. Without {@code away}, a
   * heartbeat with {@code save} is assumed to mean that the user is leaving the page, unless it
   * claims more time after a check became due.
   */
  boolean canShowCheck(boolean wasCheckDue) {
    return !away.orElse(save && (resume || !wasCheckDue));
  }
}
