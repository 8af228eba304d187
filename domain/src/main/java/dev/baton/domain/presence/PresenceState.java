package dev.baton.domain.presence;

import dev.baton.domain.evidence.Spans;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The presence checks of one session: the check that was pending at its last save, and those issued
 * or answered since.
 *
 * @param dirty whether the state has to be saved
 */
public record PresenceState(PresenceSchedule schedule, PresenceHistory history, boolean dirty) {
  /** Limits the token size during a long storage outage. */
  private static final int MAX_CHECKS = 16;

  /** The time that may be credited, and the merged checks of the task period. */
  public record ValidationResult(Spans allowedTime, PresenceState presenceState) {}

  /**
   * Returns the initial state of a session, from the {@code saved} checks and the {@code credited}
   * milliseconds.
   */
  public static PresenceState from(
      PresenceSchedule schedule, PresenceHistory saved, long credited) {
    PresenceHistory checks = saved.applyPolicy(schedule.policy(), credited);
    List<PresenceCheck> pendingChecks = checks.findPendingCheck().stream().toList();
    return new PresenceState(
        schedule,
        new PresenceHistory(checks.interval(), checks.getScheduledUntilMs(), pendingChecks),
        false);
  }

  /**
   * Returns the checks that {@code sessionState} contributes to the period of {@code schedule},
   * which can differ from the session's own schedule.
   */
  public static PresenceState fromSession(
      PresenceSchedule schedule, Optional<PresenceState> sessionState, Instant periodEnd) {
    Duration interval = sessionState.map(state -> state.history.interval()).orElse(Duration.ZERO);
    List<PresenceCheck> checks =
        sessionState
            .filter(state -> state.schedule.taskPeriod().equals(schedule.taskPeriod()))
            .map(state ->
                state.history.checks().stream()
                    .map(check -> check.dropAnswerAfter(periodEnd))
                    .toList())
            .orElse(List.of());
    return new PresenceState(schedule, new PresenceHistory(interval, 0, checks), true);
  }

  public Optional<PresenceCheck> findPendingCheck() {
    return history.findPendingCheck();
  }

  /** Returns the check that the user has been asked and has not answered. */
  public Optional<PresenceCheck> findAskedCheck() {
    return findPendingCheck().filter(PresenceCheck::isAsked);
  }

  /** Returns true if a check is due, and waits for the user to be present. */
  public boolean hasUnaskedCheck() {
    return findPendingCheck().filter(check -> !check.isAsked()).isPresent();
  }

  public boolean isOverdue(Instant now) {
    return findPendingCheck().filter(check -> now.isAfter(check.expiresAt())).isPresent();
  }

  /**
   * Records {@code answer} if it is the pending check's id. Any other value, as from a duplicate
   * heartbeat, is ignored.
   */
  public PresenceState applyAnswer(Optional<String> answer, Instant at) {
    return findAskedCheck()
        .filter(check -> answer.isPresent() && answer.get().equals(schedule.getCheckId(check)))
        .map(check ->
            new PresenceCheck(check.dueAtMs(), check.askedAt(), check.expiresAt(), Optional.of(at)))
        .map(check -> withHistory(history.mergeChecks(List.of(check))))
        .orElse(this);
  }

  /**
   * Marks the state dirty if the pending check expires between {@code from} and {@code to}. The
   * resulting save detects an answer from another session.
   */
  public PresenceState markDirtyIfExpired(Instant from, Instant to) {
    return isOverdue(to) && !isOverdue(from) ? new PresenceState(schedule, history, true) : this;
  }

  /** Adds the next check as due, if the {@code credited} time has reached it. */
  public PresenceState addDueCheck(Duration credited) {
    return history.checks().size() < MAX_CHECKS
        ? withHistory(schedule.addDueCheck(history, credited.toMillis()))
        : this;
  }

  /**
   * Issues the due check, which sets its deadline. A check that is already issued keeps its
   * deadline.
   */
  public PresenceState askDueCheck(Instant at) {
    return findPendingCheck()
        .filter(check -> !check.isAsked())
        .map(check ->
            withHistory(history.mergeChecks(List.of(schedule.createCheck(check.dueAtMs(), at)))))
        .orElse(this);
  }

  /**
   * Merges these checks into {@code savedHistory}, and validates {@code requestedTime} against the
   * result.
   */
  public ValidationResult validateTime(
      Spans requestedTime, Spans savedTime, PresenceHistory savedHistory, Duration maxGap) {
    // Time that a session earned under an earlier policy is exempt from the current one.
    boolean usedCurrentPolicy = history.interval().equals(schedule.policy().interval());
    Spans exemptTime = usedCurrentPolicy ? savedTime : savedTime.union(requestedTime);
    PresenceHistory merged =
        savedHistory
            .applyPolicy(schedule.policy(), exemptTime.total())
            .mergeChecks(history.checks());
    Spans time = schedule.getAllowedTime(requestedTime, savedTime, merged, maxGap);
    return new ValidationResult(
        time, withHistory(schedule.addDueCheck(merged, savedTime.union(time).total())));
  }

  private PresenceState withHistory(PresenceHistory changed) {
    return changed.equals(history) ? this : new PresenceState(schedule, changed, true);
  }
}
