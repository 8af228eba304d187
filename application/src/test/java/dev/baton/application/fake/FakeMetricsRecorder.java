package dev.baton.application.fake;

import dev.baton.application.port.out.MetricsRecorder;
import dev.baton.application.webhook.WebhookEndpoint;
import dev.baton.domain.account.Completion;
import dev.baton.domain.task.TaskKey;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Records every call for assertions. */
public final class FakeMetricsRecorder implements MetricsRecorder {
  public final List<Object> recorded = new CopyOnWriteArrayList<>();

  @Override
  public void recordSave() {
    recorded.add("saved");
  }

  @Override
  public void recordSaveFailure() {
    recorded.add("save failed");
  }

  @Override
  public void recordCompletion(Completion completion) {
    recorded.add(completion.taskPeriod().task().serialize());
  }

  @Override
  public void recordEvaluatorFailure(TaskKey task, Throwable error) {
    recorded.add(task + " failed");
  }

  @Override
  public void recordReevaluationFailure(long editNumber, Throwable error) {
    recorded.add("edit " + editNumber + " failed");
  }

  @Override
  public void recordOutboxAge(WebhookEndpoint endpoint, Duration age) {
    recorded.add(age);
  }

  @Override
  public void recordClockJump(Instant from, Instant to, Instant resumesAt) {
    recorded.add("clock jumped");
  }

  @Override
  public void recordHorizonRepair(Instant from, Instant to) {
    recorded.add("horizon repaired");
  }
}
