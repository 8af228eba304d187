package dev.baton.application.service;

import static dev.baton.domain.TaskFixtures.COUNT_TASK;
import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static dev.baton.domain.TaskFixtures.assertInvalid;
import static dev.baton.domain.TaskFixtures.assertThrown;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.model.ReportFilter;
import dev.baton.application.service.report.GetReportsUseCase;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.time.TimeWindow;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AuditLogTest extends UseCaseFixture {
  @Test
  void recordsEachChangeOnceAndSkipsRepeatedOrRejectedCalls() {
    for (int repeat = 0; repeat < 2; repeat++) {
      loadFile(List.of(TaskFixtures.parseDefinition(COUNT_TASK)));
      defineTask(DWELL_TASK + "period=ONCE");
      waiveTask("read", "In class", Optional.empty());
      adjustPoints(-4, "Mug", "a");
      reverseEntry(2);
      assertThrown(
          BusinessRuleException.InsufficientPointsException.class,
          () -> adjustPoints(-99, "Car", "b"));
      assertInvalid(() -> defineTask(DWELL_TASK + "period=DAILY"));
    }
    defineTaskUseCase.defineTask(
        createDefineCommand(
            ADMIN_KEY,
            TaskFixtures.parseDefinition(DWELL_TASK + "period=ONCE points=1"),
            Optional.of("Too much")));

    assertThat(listAuditEntries())
        .containsExactly(
            "key TASK_EDITED read 1 Too much",
            "key POINTS_REVERSED user 4 Undone",
            "key POINTS_CHANGED user -4 Mug",
            "key TASK_WAIVED user read 10 In class",
            "key TASK_CREATED read 10",
            "tasks-file TASK_CREATED quiz 5");
  }

  @Test
  void removesErasedUserIdFromAuditLog() {
    adjustPoints(5, "A gift for user", "a");

    eraseUserData.eraseUser(
        ADMIN_KEY, USER_REF, Optional.of("USER asked, as other users did (user@example.com)"));

    assertThat(listAuditEntries())
        .containsExactly(
            "key USER_ERASED * asked, as other users did (*@example.com)", "key POINTS_CHANGED 5");
  }

  private List<String> listAuditEntries() {
    ReportFilter<TaskKey> filter =
        new ReportFilter<>(Instant.EPOCH, TimeWindow.NEVER, Optional.empty(), Optional.empty());
    return getReports
        .listAuditEntries(
            new GetReportsUseCase.Query(ADMIN_KEY, filter, SINGLE_PAGE), Optional.empty())
        .map(entry ->
            Stream.of(
                    Optional.of(entry.keyName() + " " + entry.kind()),
                    entry.iamId(),
                    entry.task(),
                    entry.points(),
                    entry.reason())
                .flatMap(Optional::stream)
                .map(String::valueOf)
                .collect(joining(" ")))
        .items();
  }
}
