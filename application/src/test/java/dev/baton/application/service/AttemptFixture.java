package dev.baton.application.service;

import static dev.baton.domain.TaskFixtures.ALL_OF_TASK;
import static dev.baton.domain.TaskFixtures.LESSON_TASK;

import dev.baton.application.security.Caller;
import dev.baton.application.security.UserRef;
import dev.baton.application.service.progress.ImportCompletionsUseCase;
import dev.baton.application.service.progress.RecordEventUseCase;
import dev.baton.application.service.progress.RevokeCompletionUseCase;
import dev.baton.application.webhook.WebhookDelivery;
import dev.baton.application.webhook.WebhookEvent;
import dev.baton.domain.TestClock;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.Import;
import dev.baton.domain.account.ImportedCompletion;
import dev.baton.domain.account.RevocationRequest;
import dev.baton.domain.account.RevocationResult;
import dev.baton.domain.account.TaskProgress;
import dev.baton.domain.account.UserId;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.task.TaskKey;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Adds the calls that start and end attempts to {@link UseCaseFixture}. They act for the user in
 * {@code caller}.
 */
class AttemptFixture extends UseCaseFixture {
  void switchUser(String iamId) {
    caller = new Caller.User(new UserId("domain", iamId), Optional.empty(), Optional.empty());
  }

  UserRef getUserRef() {
    return new UserRef(Optional.of("domain"), caller.id().iamId());
  }

  /**
   * Defines the lessons {@code one} and {@code two}, and a course of both with the {@code
   * extraFields}.
   */
  void defineCourse(String extraFields) {
    defineTask(LESSON_TASK + "task_key=one");
    defineTask(LESSON_TASK + "task_key=two");
    defineTask(ALL_OF_TASK + extraFields);
  }

  void completeLessons(String... keys) {
    Stream.of(keys).forEach(key -> openSession(key).sendHeartbeatsFor(60));
    clock.advance(1000);
  }

  void advanceDays(int dayCount) {
    clock.advance(Duration.ofDays(dayCount));
  }

  RecordEventUseCase.Result sendEvent(String id, String name, String subject) {
    clock.advance(1000);
    return recordEvent.recordEvent(
        new RecordEventUseCase.Command(
            ADMIN_KEY,
            getUserRef(),
            id,
            name,
            Optional.of(subject),
            Optional.empty(),
            Readings.NONE));
  }

  RevocationResult revoke(String task) {
    return revoke(task, clock.instant(), null);
  }

  RevocationResult revoke(String task, Instant at, Integer attempt) {
    clock.advance(1000);
    return revokeCompletion.revokeCompletion(
        new RevokeCompletionUseCase.Command(
            ADMIN_KEY,
            getUserRef(),
            new RevocationRequest(
                new TaskKey(task),
                "Wrong person",
                Optional.ofNullable(at),
                Optional.ofNullable(attempt))));
  }

  ImportCompletionsUseCase.Item createItem(String task, int daysAgo, int seconds) {
    return new ImportCompletionsUseCase.Item(
        getUserRef(),
        new ImportedCompletion(
            new TaskKey(task),
            TestClock.START.minus(Duration.ofDays(daysAgo)),
            new Import("old-lms", Duration.ofSeconds(seconds))));
  }

  List<ImportedCompletion.Outcome> importItems(ImportCompletionsUseCase.Item... items) {
    return importCompletions.importCompletions(ADMIN_KEY, List.of(items));
  }

  TaskProgress getProgress(String task) {
    return getStatus(task).taskProgress();
  }

  List<Completion> listAllCompletions(String task) {
    return getProgress(task)
        .streamAttempts()
        .flatMap(attempt -> attempt.completion().stream())
        .toList();
  }

  List<WebhookEvent> claimWebhookEvents() {
    return deliverWebhooks.claimDueDeliveries(endpoints.all().getFirst(), 10_000).stream()
        .map(WebhookDelivery::webhookEvent)
        .toList();
  }

  static List<String> listTaskKeys(RevocationResult result) {
    return result.completions().stream()
        .map(completion -> completion.taskPeriod().task().serialize())
        .toList();
  }
}
