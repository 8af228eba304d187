package dev.baton.domain.account;

import dev.baton.domain.evaluator.CompletionEvaluator;
import dev.baton.domain.evaluator.CompositeEvaluator;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskKey;
import java.time.Instant;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Compares an account {@code before} and {@code after} a revocation, to find what a composite or
 * streak has lost.
 */
record RevocationImpact(AccountSnapshot before, AccountSnapshot after, Instant now) {
  /**
   * Returns {@code attempt} without the evidence that rested on revoked work. It subtracts instead
   * of evaluating again, because members can have been removed or pruned since.
   *
   * @param end when a later attempt started
   */
  TaskProgress subtractLostEvidence(Task task, TaskProgress attempt, Instant end) {
    Evidence lost =
        task.getEvaluator() instanceof CompletionEvaluator follower
            ? findLostDays(follower)
            : getMemberEvidence(before, task, attempt, end)
                .minus(getMemberEvidence(after, task, attempt, end));
    return attempt
        .withEvidence(attempt.evidence().minus(lost))
        .withObservations(attempt.observations().minus(lost));
  }

  /**
   * Returns true if the completion of {@code attempt} was derived from its evidence, and the {@code
   * remaining} attempt no longer supports it.
   */
  boolean losesCompletion(Task task, TaskProgress attempt, TaskProgress remaining) {
    if (attempt.completion().filter(Completion::restsOnEvidence).isEmpty()
        || !task.getEvaluator().progress(attempt.evidence()).reached()) {
      return false;
    }
    Instant earnedAt = attempt.completion().orElseThrow().earnedAt();
    Predicate<AccountSnapshot> isUnlockedIn =
        account ->
            !Prerequisites.findUnlockedTime(account, task, attempt.taskPeriod())
                .dropBefore(earnedAt)
                .isEmpty();
    return !task.getEvaluator().progress(remaining.evidence()).reached()
        || (task.getEvaluator() instanceof CompositeEvaluator
            && isUnlockedIn.test(before)
            && !isUnlockedIn.test(after));
  }

  private Evidence getMemberEvidence(
      AccountSnapshot account, Task task, TaskProgress attempt, Instant end) {
    return MemberProgress.ofAttempt(account, task, attempt, end, now).getEvidence(Spans.NONE);
  }

  private Evidence findLostDays(CompletionEvaluator follower) {
    Task followed = after.catalog().getTask(new TaskKey(follower.followedTask()));
    return after
        .streamProgress(Set.of(followed.id()))
        .filter(progress ->
            progress.streamCompletions().findAny().isEmpty()
                && !progress.equals(before.progressByPeriod().get(progress.taskPeriod())))
        .map(progress -> progress.taskPeriod().periodStart())
        .map(day ->
            follower.observe(day, after.profile().getCalendar(followed).getPreviousDate(day)))
        .reduce(Evidence.NONE, Evidence::union);
  }
}
