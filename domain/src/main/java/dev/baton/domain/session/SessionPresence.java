package dev.baton.domain.session;

import dev.baton.domain.account.AccountSnapshot;
import dev.baton.domain.account.TaskProgress;
import dev.baton.domain.presence.PresenceSchedule;
import dev.baton.domain.presence.PresenceState;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskPeriod;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The presence checks in a session token.
 *
 * @param current the state of the session's period, if the task has a presence policy and is not
 *     completed
 * @param previous the state of the previous period, while it still accepts an answer
 */
public record SessionPresence(Optional<PresenceState> current, Optional<PresenceState> previous) {
  public static final SessionPresence NONE =
      new SessionPresence(Optional.empty(), Optional.empty());

  /** The check to show to the user, and the {@code id} that answers it. */
  public record Prompt(String id, Instant expiresAt) {}

  /**
   * Loads the checks from {@code account}. Their schedule is derived from the secret {@code seed}.
   */
  static SessionPresence load(Task task, AccountSnapshot account, long seed, Instant now) {
    return task.definition()
        .presencePolicy()
        .map(policy -> {
          Function<TaskProgress, PresenceState> createState =
              progress ->
                  PresenceState.from(
                      new PresenceSchedule(policy, progress.taskPeriod(), seed),
                      progress.presenceHistory(),
                      progress.evidence().time().total());
          return new SessionPresence(
              Optional.of(account.getProgressAt(task, now))
                  .filter(progress -> !progress.isDone())
                  .map(createState),
              account.findPreviousPeriodAwaitingAnswer(task, now).map(createState));
        })
        .orElse(NONE);
  }

  public Optional<Prompt> findPrompt() {
    return streamAll()
        .flatMap(presenceState ->
            presenceState
                .findAskedCheck()
                .map(check ->
                    new Prompt(presenceState.schedule().getCheckId(check), check.expiresAt()))
                .stream())
        .findFirst();
  }

  /** Applies a heartbeat that moves the session {@code from} one instant {@code to} the next. */
  SessionPresence advance(Heartbeat heartbeat, Instant from, Instant to, Duration credited) {
    if (current.isEmpty() && previous.isEmpty()) {
      return this;
    }
    boolean canShowCheck = heartbeat.canShowCheck(hasUnaskedCheck());
    Optional<PresenceState> nextPrevious =
        previous
            .filter(presenceState -> !presenceState.isOverdue(to))
            .map(presenceState -> presenceState.applyAnswer(heartbeat.answer(), to))
            .map(presenceState -> canShowCheck ? presenceState.askDueCheck(to) : presenceState);
    boolean isPromptFree = nextPrevious.flatMap(PresenceState::findPendingCheck).isEmpty();
    return new SessionPresence(
        current
            .map(presenceState ->
                presenceState
                    .applyAnswer(heartbeat.answer(), to)
                    .markDirtyIfExpired(from, to)
                    .addDueCheck(credited))
            .map(presenceState ->
                canShowCheck && isPromptFree ? presenceState.askDueCheck(to) : presenceState),
        nextPrevious);
  }

  /**
   * Returns the outcome that a missed check imposes on the gap before {@code heartbeat}, if any.
   */
  Optional<HeartbeatOutcome> findOverdueOutcome(Heartbeat heartbeat, Instant now) {
    return current
        .filter(presenceState -> presenceState.isOverdue(now))
        .map(presenceState ->
            presenceState.applyAnswer(heartbeat.answer(), now).isOverdue(now)
                ? HeartbeatOutcome.CHECK_MISSED
                : HeartbeatOutcome.RESUMED);
  }

  /** Returns true if a check keeps the session's period from being completed. */
  boolean blocksCompletion() {
    return current.flatMap(PresenceState::findPendingCheck).isPresent();
  }

  /** Returns true if the next heartbeat of a user who is present will be asked a check. */
  public boolean isCheckDue() {
    return hasUnaskedCheck() && findPrompt().isEmpty();
  }

  private boolean hasUnaskedCheck() {
    return streamAll().anyMatch(PresenceState::hasUnaskedCheck);
  }

  /** Returns the task periods whose checks have changed since the last save. */
  List<TaskPeriod> listDirtyPeriods() {
    return streamAll()
        .filter(PresenceState::dirty)
        .map(presenceState -> presenceState.schedule().taskPeriod())
        .toList();
  }

  /** Returns true if an unsaved change can complete the previous period. */
  boolean isPreviousPeriodDirty() {
    return previous.filter(PresenceState::dirty).isPresent();
  }

  /** Returns the presence state under which time in {@code taskPeriod} was earned. */
  Optional<PresenceState> findState(TaskPeriod taskPeriod) {
    return previous
        .filter(presenceState -> presenceState.schedule().taskPeriod().equals(taskPeriod))
        .or(() -> current);
  }

  private Stream<PresenceState> streamAll() {
    return Stream.concat(previous.stream(), current.stream());
  }
}
