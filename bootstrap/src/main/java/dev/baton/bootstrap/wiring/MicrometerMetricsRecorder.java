package dev.baton.bootstrap.wiring;

import dev.baton.application.port.out.MetricsRecorder;
import dev.baton.application.webhook.WebhookEndpoint;
import dev.baton.domain.account.Completion;
import dev.baton.domain.task.TaskKey;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Records the use cases' events as Prometheus metrics. No tag identifies a user. */
@Component
class MicrometerMetricsRecorder implements MetricsRecorder {
  private static final Logger log = LoggerFactory.getLogger(MicrometerMetricsRecorder.class);

  /**
   * The number of tasks that get a time series of their own. A task key cannot contain parentheses.
   */
  private static final int MAX_TASK_LABELS = 200;

  private static final String OTHER_TASKS_LABEL = "(other)";

  private final MeterRegistry meterRegistry;
  private final Counter awardCounter;
  private final Set<TaskKey> labelledTasks = new HashSet<>();
  private final Counter successfulSaveCounter;
  private final Counter failedSaveCounter;
  private final Counter clockJumpCounter;
  private final Counter awardedPointsCounter;
  private final Set<String> loggedFailures = ConcurrentHashMap.newKeySet();
  private final Map<String, AtomicLong> outboxAges = new ConcurrentHashMap<>();

  MicrometerMetricsRecorder(MeterRegistry meterRegistry) {
    this.meterRegistry = meterRegistry;
    this.successfulSaveCounter = meterRegistry.counter("baton.saves", "result", "saved");
    this.failedSaveCounter = meterRegistry.counter("baton.saves", "result", "failed");
    this.clockJumpCounter = meterRegistry.counter("baton.clock.jumps");
    this.awardCounter = meterRegistry.counter("baton.awards");
    this.awardedPointsCounter = meterRegistry.counter("baton.awarded.points");
  }

  @Override
  public void recordSave() {
    successfulSaveCounter.increment();
  }

  @Override
  public void recordSaveFailure() {
    failedSaveCounter.increment();
  }

  /** Logs once per task and exception class, because every call may hit the same bug. */
  @Override
  public void recordEvaluatorFailure(TaskKey task, Throwable failure) {
    meterRegistry.counter("baton.evaluator.failures", "task", getTaskLabel(task)).increment();
    if (loggedFailures.add(task + " " + failure.getClass())) {
      log.error("The evaluator of the task '{}' failed, so the task was skipped", task, failure);
    }
  }

  @Override
  public void recordReevaluationFailure(long editNumber, Throwable failure) {
    if (loggedFailures.add(editNumber + " " + failure.getClass())) {
      log.error(
          "Edit {} could not be applied to an account, which its job has skipped",
          editNumber,
          failure);
    }
  }

  @Override
  public void recordCompletion(Completion completion) {
    awardCounter.increment();
    meterRegistry
        .counter("baton.task.awards", "task", getTaskLabel(completion.taskPeriod().task().key()))
        .increment();
    awardedPointsCounter.increment((double) completion.points());
  }

  @Override
  public void recordOutboxAge(WebhookEndpoint endpoint, Duration age) {
    outboxAges
        .computeIfAbsent(
            endpoint.name(),
            name ->
                meterRegistry.gauge(
                    "baton.outbox.age.seconds", Tags.of("endpoint", name), new AtomicLong()))
        .set(age.toSeconds());
  }

  @Override
  public void recordClockJump(Instant from, Instant to, Instant resumesAt) {
    clockJumpCounter.increment();
    log.warn(
        "The clock has moved from {} to {} since Baton last checked it, so nothing is pruned until"
            + " {}. Correct the clock before then, unless Baton was stopped or idle for that long.",
        from,
        to,
        resumesAt);
  }

  @Override
  public void recordHorizonRepair(Instant from, Instant to) {
    log.warn(
        "The retention horizon {} was set by a clock that was ahead, and has been moved back to {}."
            + " Detail from before the first date may have been pruned.",
        from,
        to);
  }

  private synchronized String getTaskLabel(TaskKey task) {
    if (labelledTasks.size() < MAX_TASK_LABELS) {
      labelledTasks.add(task);
    }
    return labelledTasks.contains(task) ? task.value() : OTHER_TASKS_LABEL;
  }
}
