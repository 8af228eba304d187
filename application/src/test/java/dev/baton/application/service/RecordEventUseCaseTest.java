package dev.baton.application.service;

import static dev.baton.domain.TaskFixtures.*;
import static dev.baton.domain.TaskFixtures.COUNT_TASK;
import static dev.baton.domain.TaskFixtures.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.baton.application.service.progress.RecordEventUseCase;
import dev.baton.domain.FailingEvaluators;
import dev.baton.domain.TestClock;
import dev.baton.domain.account.EventResult;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.task.TaskKey;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RecordEventUseCaseTest extends UseCaseFixture {

  @BeforeEach
  void defineDailyQuiz() {
    defineTask(COUNT_TASK);
  }

  @Test
  void countsEventForEveryOpenListeningTask() {
    defineTask(COUNT_TASK + "task_key=first need_count=1 period=ONCE");
    defineTask(COUNT_TASK + "task_key=deaf event=other");
    defineTask(COUNT_TASK + "task_key=off enabled=false");
    defineTask(COUNT_TASK + "task_key=early opens_at=2026-11-04T00:00Z");

    RecordEventUseCase.Result recorded = recordPassedEvent("1", null, null);

    assertThat(recorded.result().countedTaskCount()).isEqualTo(2);
    assertThat(recorded.completions())
        .extracting(completion -> completion.taskPeriod().task().serialize())
        .containsExactly("first");
    assertThat(listOpenTasks(SINGLE_PAGE).items())
        .extracting(status -> status.progress().current())
        .containsExactly(0L, 1L, 1L);
  }

  @Test
  void countsUndatedEventOnceWhenResentAfterMidnight() {
    recordPassedEvent("1", null, null);
    clock.advance(Duration.ofDays(1));

    assertThat(recordPassedEvent("1", null, null))
        .isEqualTo(
            new RecordEventUseCase.Result(
                TestClock.START,
                true,
                new EventResult(
                    0,
                    List.of(
                        new EventResult.SkippedTask(
                            new TaskKey("quiz"), EventResult.SkipReason.ALREADY_COUNTED))),
                List.of()));
    assertThat(getStatus("quiz").progress()).isEqualTo(new Progress(0, 3, "events"));
  }

  @Test
  void countsLateEventInPeriodOfOccurrence() {
    Instant yesterday = TestClock.START.minus(Duration.ofDays(1));

    List.of("1", "2", "3", "4").forEach(id -> recordPassedEvent(id, null, yesterday));

    assertThat(getUserRecord.listProgress(USER_RECORD_QUERY).items())
        .extracting(
            status -> status.taskProgress().taskPeriod().periodStart().toString(),
            status -> status.progress().current())
        .containsExactly(tuple("2026-11-02", 3L));
    assertThat(getBalance()).isEqualTo(5);
  }

  @Test
  void evaluatorFailureDoesNotAffectOtherTasks() {
    defineTask("task_key=bad evaluator=buggy-count period=ONCE points=1", FailingEvaluators.COUNT);
    recordPassedEvent("1", null, null);
    assertThat(getStatus("quiz").progress().current()).isOne();
    assertThat(metricsRecorder.recorded).containsExactly("bad failed");
  }

  @Test
  void rejectsEventOverOneMinuteInFutureOrWithOversizedText() {
    assertThat(
            assertInvalid(() -> recordPassedEvent("1", null, TestClock.START.plusMillis(60_001)))
                .field())
        .isEqualTo("occurred_at");
    assertThat(assertInvalid(() -> recordPassedEvent("1", "s".repeat(256), null)).field())
        .isEqualTo("subject");
    assertThat(recordPassedEvent("1", null, TestClock.START.plusMillis(60_000)).duplicate())
        .isFalse();
  }

  private RecordEventUseCase.Result recordPassedEvent(String id, String subject, Instant at) {
    return recordEvent.recordEvent(
        new RecordEventUseCase.Command(
            ADMIN_KEY,
            USER_REF,
            id,
            "passed",
            Optional.ofNullable(subject),
            Optional.ofNullable(at),
            Readings.NONE));
  }
}
