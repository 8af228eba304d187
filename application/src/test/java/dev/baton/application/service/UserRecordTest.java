package dev.baton.application.service;

import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static dev.baton.domain.TaskFixtures.assertThrown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.model.ReportFilter;
import dev.baton.application.service.report.GetReportsUseCase;
import dev.baton.application.service.user.GetUserRecordUseCase;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.points.Balance;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.time.TimeWindow;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UserRecordTest extends UseCaseFixture {
  @BeforeEach
  void completeReadingTask() {
    defineTask(DWELL_TASK);
    openSession("read").sendHeartbeatsFor(30);
  }

  @Test
  void overviewContainsFirstPageOfEachList() {
    GetUserRecordUseCase.Overview overview = getUserRecord.getOverview(USER_RECORD_QUERY);
    assertThat(overview.profile().balance()).isEqualTo(new Balance(10, 10, 1));
    assertThat(
            List.of(
                overview.progress(), overview.spans(), overview.completions(), overview.entries()))
        .allSatisfy(page -> assertThat(page.items()).hasSize(1));
    assertThat(overview.entries()).isEqualTo(getUserRecord.listLedgerEntries(USER_RECORD_QUERY));
  }

  @Test
  void rejectsTokenOfErasedUserEvenAfterAccountIsRecreated() {
    clock.advance(Duration.ofDays(1));
    SessionClient staleClient = openSession("read").sendHeartbeatAfter(5000);
    eraseUser();
    assertThrown(
        BusinessRuleException.SessionInvalidException.class, () -> staleClient.saveAfter(5000));
    assertThat(getBalance()).isZero();
    assertThrown(BusinessRuleException.UserNotFoundException.class, this::eraseUser);
    assertThat(deliverWebhooks.claimDueDeliveries(endpoints.all().get(0), 9)).isEmpty();

    SessionClient newClient = openSession("read");
    assertThrown(
        BusinessRuleException.SessionInvalidException.class, () -> staleClient.saveAfter(0));
    assertThat(newClient.sendHeartbeatsFor(30).getAccumulatedMillis()).isEqualTo(30_000);
    assertThat(getBalance()).isEqualTo(10);
  }

  @Test
  void reportsRowsOfTaskAndRejectsUnknownTask() {
    GetReportsUseCase.Query query = createReportQuery("read");
    assertThat(
            List.of(
                getReports.listCompletions(query, Optional.empty()),
                getReports.listSpans(query),
                getReports.listLedgerEntries(query)))
        .allSatisfy(page -> assertThat(page.items()).hasSize(1));
    assertThrown(
        BusinessRuleException.TaskNotFoundException.class,
        () -> getReports.listLedgerEntries(createReportQuery("raed")));
  }

  @Test
  void countsCompletionsPerDayUpToToday() {
    clock.advance(Duration.ofDays(1));
    assertThat(
            getReports.countCompletionsPerDay(ADMIN_KEY, new TaskKey("read"), Optional.empty(), 3))
        .hasToString("{2026-11-02=0, 2026-11-03=1, 2026-11-04=0}");
  }

  private static GetReportsUseCase.Query createReportQuery(String task) {
    return new GetReportsUseCase.Query(
        ADMIN_KEY,
        new ReportFilter<>(
            Instant.EPOCH, TimeWindow.NEVER, Optional.of(new TaskKey(task)), Optional.empty()),
        SINGLE_PAGE);
  }
}
