package dev.baton.domain.account;

import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskPeriod;
import java.time.Instant;
import java.util.Optional;

/**
 * Updates a composite that was loaded without its members. Its stored evidence covers their earlier
 * progress, so adding the time of this operation is usually all that is needed.
 */
final class PartialCompositePolicy {
  private PartialCompositePolicy() {}

  /**
   * Returns {@code progress} with the new time, or empty if the operation can change more than
   * that.
   */
  static Optional<TaskProgress> tryAddTime(
      AccountSnapshot account, Task task, TaskProgress progress, Instant now) {
    if (!account.fetchPlan().partialComposites().contains(task.id())) {
      return Optional.empty();
    }
    TaskPeriod taskPeriod = progress.taskPeriod();
    Instant start = account.fetchPlan().start();
    Evidence stored = progress.evidence();
    Evidence updated =
        stored.with(
            Evidence.TIME,
            MemberProgress.ofLoaded(account, task, progress, now)
                .getEvidence(stored.time())
                .time());

    Evidence completedMembers =
        MemberProgress.ofLoaded(account, progress.applyCompletionSettings(task), progress, now)
            .getEvidence(Spans.NONE)
            .with(Evidence.TIME, Spans.NONE);
    boolean mayGainMember = !stored.union(completedMembers).equals(stored);
    // A member's completion can be backdated to before the period.
    boolean mayLoseMember =
        !stored.isEmpty() && account.getOpenTime(task, taskPeriod).dropAfter(start).isEmpty();
    boolean mayChangeCompletion =
        progress
            .completion()
            .map(completion -> !start.isAfter(completion.earnedAt()))
            .orElseGet(() ->
                task.getEvaluator().progress(updated).reached()
                    && !Prerequisites.findUnlockedTime(account, task, taskPeriod)
                        .dropBefore(start)
                        .isEmpty());
    return mayGainMember || mayLoseMember || mayChangeCompletion
        ? Optional.empty()
        : Optional.of(progress.withEvidence(updated));
  }
}
