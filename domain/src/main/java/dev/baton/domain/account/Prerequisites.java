package dev.baton.domain.account;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.baton.domain.evaluator.EventEvaluator;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.task.TaskPeriod;
import dev.baton.domain.time.TimeWindow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Computes the time during which a task's prerequisites were met. */
final class Prerequisites {
  private Prerequisites() {}

  /**
   * Returns the part of {@code taskPeriod} in which each prerequisite of {@code task} had been
   * earned in its own period, or was not yet required.
   */
  static Spans findUnlockedTime(AccountSnapshot account, Task task, TaskPeriod taskPeriod) {
    List<TaskKey> keys = task.definition().constraints().prerequisites();
    if (keys.isEmpty()) {
      return TimeWindow.ALWAYS.toSpans();
    }
    Spans period = account.getOpenTime(task, taskPeriod);
    Map<TaskId, List<TaskProgress>> progressByTask =
        account
            .streamProgress(
                keys.stream()
                    .flatMap(key -> account.catalog().find(key).stream())
                    .map(Task::id)
                    .collect(toSet()))
            .collect(groupingBy(progress -> progress.taskPeriod().task()));
    Spans unlocked = period;
    for (TaskKey key : keys) {
      List<Spans> satisfied =
          new ArrayList<>(List.of(Spans.between(Instant.EPOCH, task.getRequiredSince(key))));
      account
          .catalog()
          .find(key)
          .ifPresent(required ->
              progressByTask
                  .getOrDefault(required.id(), List.of())
                  .forEach(progress -> {
                    Spans requiredPeriod =
                        account
                            .profile()
                            .getCalendar(required)
                            .getPeriodSpans(
                                required.getCadence(), progress.taskPeriod().periodStart());
                    progress
                        .streamCompletions()
                        .filter(completion -> completion.countsIn(period))
                        .forEach(completion ->
                            satisfied.add(
                                requiredPeriod.intersection(
                                    Spans.between(
                                        getUnlockedAt(task, required, completion),
                                        getMetUntil(required, progress, completion)))));
                  }));
      unlocked = unlocked.intersection(Spans.unionOf(satisfied));
    }
    return unlocked;
  }

  /**
   * Returns when {@code progress} stops meeting the prerequisite {@code required}, which is the
   * epoch if it never has.
   */
  static Instant getMetUntil(Task required, TaskProgress progress) {
    return progress
        .streamCompletions()
        .map(completion -> getMetUntil(required, progress, completion))
        .max(Instant::compareTo)
        .orElse(Instant.EPOCH);
  }

  /**
   * A completion that does not expire counts until the user has to take the task again. A repeat is
   * optional.
   */
  private static Instant getMetUntil(Task required, TaskProgress progress, Completion completion) {
    boolean isReopened =
        completion.attempt() != progress.attempt().number()
            && required.definition().getMaxCompletions() == 1;
    return completion
        .validUntil()
        .orElse(isReopened ? progress.attempt().startedAt() : TimeWindow.NEVER);
  }

  private static Instant getUnlockedAt(Task task, Task required, Completion completion) {
    // An event can be dated slightly ahead of the server's clock.
    Instant earnedAt = Collections.min(List.of(completion.earnedAt(), completion.at()));
    // The event that completes a prerequisite does not also count for the task that it unlocks.
    boolean isSameEvent =
        task.getEvaluator() instanceof EventEvaluator
            && completion.waiver().isEmpty()
            && task.getEvaluator().trigger().equals(required.getEvaluator().trigger());
    return isSameEvent ? completion.earnedAt().plusMillis(1) : earnedAt;
  }
}
