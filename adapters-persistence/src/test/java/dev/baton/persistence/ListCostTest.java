package dev.baton.persistence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.model.ProgressFilter;
import dev.baton.application.model.ReportFilter;
import dev.baton.application.pagination.Page;
import dev.baton.application.pagination.PageRequest;
import dev.baton.application.port.out.AuditLogRepository;
import dev.baton.application.port.out.ReportRepository;
import dev.baton.application.port.out.WebhookOutbox;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.time.TimeWindow;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;

/**
 * Verifies that the number of rows that the database scans for a list is proportional to the
 * result. The rows of {@code list-cost.sql} are inserted into schema version 14 and then migrated.
 */
class ListCostTest {
  private static final int PAGE_SIZE = 100;

  /** Allows for joined tables, and for the rows that are fetched beyond the end of a page. */
  private static final int MAX_SCANS_PER_ROW = 12;

  @Nested
  class OnH2 extends Contract {
    @Override
    TestDatabase createDatabase() {
      return TestDatabase.createH2();
    }

    @Override
    long getScannedRowCount() {
      return getBean(H2ScanCounter.class).getScannedRowCount();
    }
  }

  @Nested
  class OnPostgres extends Contract {
    @Override
    TestDatabase createDatabase() {
      return TestDatabase.createPostgres();
    }

    @Override
    long getScannedRowCount() {
      return fixture
          .getJdbcTemplate()
          .queryForObject(
              "select sum(pg_stat_get_xact_tuples_returned(oid)) from pg_class where relnamespace ="
                  + " current_schema()::regnamespace",
              Long.class);
    }
  }

  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  abstract static class Contract {
    private TestDatabase database;
    PersistenceFixture fixture;

    abstract TestDatabase createDatabase();

    /** Returns a counter whose differences are valid within one transaction. */
    abstract long getScannedRowCount();

    @BeforeEach
    void seedDatabaseOnce() {
      if (database == null) {
        database = createDatabase();
        try (PersistenceFixture old = startFixture("--spring.flyway.target=14")) {
          new ResourceDatabasePopulator(new ClassPathResource("list-cost.sql"))
              .execute(old.getJdbcTemplate().getDataSource());
        }
        fixture = startFixture("--spring.main.sources=" + H2ScanCounter.class.getName());
        fixture.getJdbcTemplate().execute("analyze");
      }
    }

    @AfterAll
    void closeDatabase() {
      if (fixture != null) {
        fixture.close();
        database.close();
      }
    }

    @ParameterizedTest
    @CsvSource({
      ",      ,       ,                     ,                     10000",
      "small, ,       ,                     ,                     20",
      "large, ,       ,                     2026-01-01T00:05:00Z, 299",
      ",      rare,   ,                     ,                     20",
      "small, common, ,                     ,                     20",
      "small, ,       2026-01-01T01:00:00Z, 2026-01-01T02:00:00Z, 7",
      ",      ,       2026-01-01T01:00:00Z, 2026-01-01T01:05:00Z, 300"
    })
    void listsTimestampedRows(
        String tenantId, TaskId task, Instant from, Instant to, int expectedCount) {
      ReportFilter<TaskId> filter = createFilter(tenantId, task, from, to);
      assertCost(expectedCount, page -> getReports().findSpans(filter, page));
      assertCost(expectedCount, page -> getReports().findLedgerEntries(filter, page));
      assertCost(expectedCount, page -> getReports().findPresenceChecks(filter, page));
      assertCost(
          expectedCount,
          page ->
              getBean(AuditLogRepository.class)
                  .findAll(
                      filter.withSelection(filter.task().map(TaskId::key), filter.tenantId()),
                      Optional.empty(),
                      page));
    }

    /** All completions have the same {@code earned_at}, as after an edit of a task. */
    @ParameterizedTest
    @CsvSource({",, 9000", "large,, 8980", "small,, 20", ", rare, 18", "small, common, 20"})
    void listsCompletions(String tenantId, TaskId task, int expectedCount) {
      ReportFilter<TaskId> filter = createFilter(tenantId, task, null, null);
      assertCost(
          expectedCount, page -> getReports().findCompletions(filter, Optional.empty(), page));
      assertCost(
          expectedCount,
          page -> getReports().findCompletions(filter, Optional.of(TimeWindow.ALWAYS), page));
    }

    /** The status is not indexed, so the cost is that of the rows that the other filters select. */
    @ParameterizedTest
    @CsvSource({
      ",      ,       ,           ,      10000, 10000",
      "small, ,       ,           ,      20,    20",
      ",      rare,   ,           ,      20,    20",
      ",      common, ,           ,      9980,  9980",
      "large, rare,   ,           ,      20,    20",
      "small, common, 2026-01-02, ,      10,    10",
      "small, ,       ,           false, 0,     20",
      ",      ,       ,           false, 1000,  10000",
      ",      common, 2026-01-02, false, 499,   4990",
      ",      ,       ,           true,  9000,  10000"
    })
    void listsProgress(
        String tenantId,
        TaskId task,
        LocalDate period,
        Boolean completed,
        int expectedCount,
        int selectedCount) {
      ProgressFilter<TaskId> filter =
          new ProgressFilter<>(
              Optional.ofNullable(task),
              Optional.ofNullable(period),
              Optional.ofNullable(completed),
              Optional.empty(),
              Optional.ofNullable(tenantId));
      assertCost(
          expectedCount,
          selectedCount,
          page -> getReports().findProgress(filter, Instant.EPOCH, page));
    }

    @ParameterizedTest
    @CsvSource({", 5000", "small, 10"})
    void listsUsers(String tenantId, int expectedCount) {
      assertCost(
          expectedCount, page -> getReports().findProfiles(Optional.ofNullable(tenantId), page));
    }

    @ParameterizedTest
    @CsvSource({", user-1, 1", "small, user-1, 1", ", unknown, 0"})
    void listsUsersByIamId(String tenantId, String iamId, int expectedCount) {
      assertCost(
          expectedCount,
          page -> getReports().findProfilesByIamId(iamId, Optional.ofNullable(tenantId), page));
    }

    @ParameterizedTest
    @CsvSource({", user-1, 2", "small, user-1, 2"})
    void listsAuditEntriesOfUser(String tenantId, String iamId, int expectedCount) {
      ReportFilter<TaskId> filter = createFilter(tenantId, null, null, null);
      assertCost(
          expectedCount,
          page ->
              getBean(AuditLogRepository.class)
                  .findAll(
                      filter.withSelection(filter.task().map(TaskId::key), filter.tenantId()),
                      Optional.of(iamId),
                      page));
    }

    @ParameterizedTest
    @CsvSource({"large, false, 1000", "small, false, 0", "large, true, 1020"})
    void listsFailedDeliveries(String endpointId, boolean includeOthers, int expectedCount) {
      var filter =
          new WebhookOutbox.FailedDeliveryFilter(
              List.of(endpointId), includeOthers, Optional.empty());
      assertCost(expectedCount, page -> getBean(WebhookOutbox.class).findFailed(filter, page));
    }

    @Test
    void findsOldestPendingDelivery() {
      assertCost(
          1,
          _ -> Page.of(getBean(WebhookOutbox.class).findOldestPendingTime("large").orElseThrow()));
    }

    @Test
    void countsCompletionsOfTenantPerDay() {
      assertCost(
          10,
          _ ->
              Page.of(
                  getReports()
                      .countCompletionsPerDay(
                          TaskId.parse("common"), Optional.of("tenant-1"), LocalDate.EPOCH)
                      .keySet()
                      .toArray()));
    }

    <T> T getBean(Class<T> type) {
      return fixture.context().getBean(type);
    }

    private void assertCost(int expectedCount, Function<PageRequest, Page<?>> pageLoader) {
      assertCost(expectedCount, expectedCount, pageLoader);
    }

    private void assertCost(
        int expectedCount, int selectedCount, Function<PageRequest, Page<?>> pageLoader) {
      List<Object> items = new ArrayList<>();
      long scannedRowCount =
          fixture
              .getTransactionRunner()
              .write(() -> {
                long initialCount = getScannedRowCount();
                Optional<String> cursor = Optional.empty();
                do {
                  Page<?> page = pageLoader.apply(new PageRequest(cursor, PAGE_SIZE));
                  items.addAll(page.items());
                  cursor = page.nextCursor();
                } while (cursor.isPresent());
                return getScannedRowCount() - initialCount;
              });
      assertThat(items.size()).as("result size").isEqualTo(expectedCount);
      assertThat(scannedRowCount)
          .as("scanned rows")
          .isBetween((long) expectedCount, (long) MAX_SCANS_PER_ROW * (selectedCount + PAGE_SIZE));
    }

    private ReportRepository getReports() {
      return getBean(ReportRepository.class);
    }

    private PersistenceFixture startFixture(String argument) {
      return PersistenceFixture.startWithArguments(
          Stream.concat(database.arguments().stream(), Stream.of(argument)).toList());
    }

    private static ReportFilter<TaskId> createFilter(
        String tenantId, TaskId task, Instant from, Instant to) {
      TimeWindow window = TimeWindow.of(Optional.ofNullable(from), Optional.ofNullable(to));
      return new ReportFilter<>(
          window.opensAt(),
          window.closesAt(),
          Optional.ofNullable(task),
          Optional.ofNullable(tenantId));
    }
  }
}
