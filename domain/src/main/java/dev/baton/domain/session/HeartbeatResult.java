package dev.baton.domain.session;

import dev.baton.domain.account.Account;
import dev.baton.domain.account.AccountEvent;
import dev.baton.domain.account.AccountSnapshot;
import dev.baton.domain.task.Task;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The effect of one heartbeat on a session, before or after its save. This record determines the
 * outcome that the client receives.
 *
 * @param before the session in the heartbeat's token
 * @param after the session for the next token
 * @param credited the time that the heartbeat added
 * @param events the account events of the save, which are empty until it has succeeded
 * @param unlockedAt when the task's prerequisites were met again, if the save found that they had
 *     been unmet since the client's previous response
 */
public record HeartbeatResult(
    Session before,
    Session after,
    HeartbeatOutcome outcome,
    SaveRequirement saveRequirement,
    Duration credited,
    Instant now,
    List<AccountEvent> events,
    Optional<Instant> unlockedAt) {

  /**
   * Applies {@code heartbeat} to {@code before}. An expired session is rejected, unless its pending
   * evidence can still be saved.
   */
  public static HeartbeatResult of(
      Session before, Heartbeat heartbeat, Instant now, SavePolicy savePolicy) {
    if (ExpiryPolicy.isRecoverable(before, now)) {
      return new HeartbeatResult(
          before,
          before,
          HeartbeatOutcome.GAP_EXCEEDED,
          SaveRequirement.REQUIRED,
          Duration.ZERO,
          now,
          List.of(),
          Optional.empty());
    }
    ExpiryPolicy.requireNotExpired(before, now);
    Session after = before.applyHeartbeat(heartbeat, now);
    return new HeartbeatResult(
        before,
        after,
        after.findCompletion().isPresent()
            ? HeartbeatOutcome.ALREADY_DONE
            : before.classifyGap(heartbeat, now),
        savePolicy.getRequirement(after, heartbeat),
        after.getTimeCreditedSince(before),
        now,
        List.of(),
        Optional.empty());
  }

  /**
   * Returns the result after a save has committed {@code savedAccount}. It throws if the session
   * cannot continue. That is checked only now, so that the session's time is saved in any case.
   *
   * @param seed the secret from which the account's presence checks are derived
   */
  public HeartbeatResult withSave(Account savedAccount, long seed) {
    ExpiryPolicy.requireNotExpired(before, now);
    AccountSnapshot account = savedAccount.getSnapshot();
    List<AccountEvent> savedEvents = savedAccount.getEvents();
    Task task = account.catalog().getTask(after.identity().task());
    Session saved =
        Session.of(
            after.identity(), task, account, seed, after.lastHeartbeatAt(), after.readings());
    HeartbeatOutcome savedOutcome;
    if (AccountEvent.listCompletions(savedEvents).stream()
        .anyMatch(completion -> completion.taskPeriod().task().equals(task.id()))) {
      savedOutcome = HeartbeatOutcome.COMPLETED;
    } else if (saved.snapshot().completion().isPresent()) {
      savedOutcome = HeartbeatOutcome.ALREADY_DONE;
    } else {
      account.requireSessionAllowed(task, after.lastHeartbeatAt());
      savedOutcome = outcome;
    }
    Instant lastKnownUnlocked =
        Collections.min(List.of(before.lastHeartbeatAt(), before.snapshot().validUntil()));
    return new HeartbeatResult(
        before,
        saved,
        savedOutcome,
        SaveRequirement.NONE,
        credited,
        now,
        savedEvents,
        account.findUnlockedAt(task, after.lastHeartbeatAt()).filter(lastKnownUnlocked::isBefore));
  }

  /** Returns the result after a failed save. Its session retains the unsaved time. */
  public HeartbeatResult withFailedSave(Instant failedAt) {
    return new HeartbeatResult(
        before,
        after.recordFailedSave(before, failedAt),
        outcome,
        saveRequirement,
        credited,
        now,
        List.of(),
        Optional.empty());
  }
}
