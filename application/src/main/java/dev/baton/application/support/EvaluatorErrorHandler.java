package dev.baton.application.support;

import dev.baton.application.port.out.MetricsRecorder;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.TaskProgress;
import dev.baton.domain.account.TaskStatus;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskCatalog;
import java.time.Instant;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Prevents an exception in one task's evaluator from failing a request that lists many tasks. */
public final class EvaluatorErrorHandler {
  private final MetricsRecorder metricsRecorder;

  public EvaluatorErrorHandler(MetricsRecorder metricsRecorder) {
    this.metricsRecorder = metricsRecorder;
  }

  /**
   * Returns the status of {@code taskProgress} for a report. The stream is empty if the task is
   * deleted, was never available to the user's tenant or is replaced by the tenant's own, or if its
   * evaluator throws.
   */
  public Stream<TaskStatus> evaluateStatus(
      TaskCatalog catalog, AccountProfile profile, TaskProgress taskProgress, Instant now) {
    return catalog
        .forTenant(profile.user().tenantId())
        .includeRemoved()
        .find(taskProgress.taskPeriod().task())
        .stream()
        .filter(task -> !task.isDeleted())
        .flatMap(task ->
            tryEvaluate(
                task,
                () -> TaskStatus.forReport(task, taskProgress, profile.getCalendar(task), now)));
  }

  /**
   * Returns the result of {@code evaluation}, or an empty stream if the evaluator of {@code task}
   * throws.
   */
  public <T> Stream<T> tryEvaluate(Task task, Supplier<T> evaluation) {
    try {
      return Stream.of(evaluation.get());
    } catch (RuntimeException | LinkageError error) {
      metricsRecorder.recordEvaluatorFailure(task.getKey(), error);
      return Stream.empty();
    }
  }
}
