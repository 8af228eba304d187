package dev.baton.domain.account;

import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskDefinition;
import java.time.Instant;
import java.util.Optional;

/**
 * Records the completion of an attempt, with the points and validity that it gets.
 *
 * @param editedAt the time of the edit that is being applied, if any
 */
record CompletionFactory(Task task, Instant now, Optional<Instant> editedAt) {
  /** Returns {@code progress} completed, with its renewal scheduled. */
  TaskProgress completeAttempt(
      TaskProgress progress,
      Instant earnedAt,
      CompletionSummary summary,
      Optional<String> waiver,
      Optional<Import> imported) {
    TaskDefinition definition = task.definition();
    boolean isPaid = imported.isEmpty() && AttemptPolicy.countAwardsLeft(task, progress) > 0;
    Optional<Instant> validUntil =
        task.findValidityPolicy()
            .map(policy ->
                policy.getExpiry(
                    earnedAt, progress.findValidUntil().filter(_ -> imported.isEmpty())));
    return scheduleRenewal(RepeatPolicy.deferSurplus(task, progress), validUntil)
        .withCompletion(
            new Completion(
                progress.taskPeriod(),
                progress.attempt().number(),
                now,
                earnedAt,
                editedAt,
                isPaid ? definition.points() : 0,
                definition.configuredEvaluator().name(),
                definition.getSettings(),
                waiver,
                summary,
                validUntil,
                imported,
                Optional.empty()));
  }

  /**
   * Returns {@code progress} with the renewal for a completion that expires at {@code validUntil}.
   */
  TaskProgress scheduleRenewal(TaskProgress progress, Optional<Instant> validUntil) {
    return progress.withAttempt(
        progress
            .attempt()
            .withRenewal(
                task.id(),
                task.findValidityPolicy()
                    .flatMap(policy -> validUntil.map(policy::getRenewalStart))));
  }
}
