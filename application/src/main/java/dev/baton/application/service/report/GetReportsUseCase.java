package dev.baton.application.service.report;

import dev.baton.application.model.AuditEntry;
import dev.baton.application.model.ReportFilter;
import dev.baton.application.model.ReportRow;
import dev.baton.application.pagination.Page;
import dev.baton.application.pagination.PageRequest;
import dev.baton.application.port.out.AuditLogRepository;
import dev.baton.application.port.out.ReportRepository;
import dev.baton.application.port.out.TaskRepository;
import dev.baton.application.port.out.TransactionRunner;
import dev.baton.application.security.ApiKey;
import dev.baton.application.security.TenantIsolation;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.CreditedSpan;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.points.LedgerEntry;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.time.TaskCalendar;
import dev.baton.domain.time.TimeWindow;
import dev.baton.domain.time.ZoneHistory;
import dev.baton.domain.time.ZoneSetting;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;

/**
 * Returns reports over all users. Each page is read in its own short transaction, so a slow client
 * holds no database resources.
 */
public final class GetReportsUseCase {
  private final TransactionRunner transactionRunner;
  private final TaskRepository taskRepository;
  private final ReportRepository reportRepository;
  private final AuditLogRepository auditLogRepository;
  private final ZoneId defaultZone;
  private final Clock clock;

  public GetReportsUseCase(
      TransactionRunner transactionRunner,
      TaskRepository taskRepository,
      ReportRepository reportRepository,
      AuditLogRepository auditLogRepository,
      ZoneId defaultZone,
      Clock clock) {
    this.transactionRunner = transactionRunner;
    this.taskRepository = taskRepository;
    this.reportRepository = reportRepository;
    this.auditLogRepository = auditLogRepository;
    this.defaultZone = defaultZone;
    this.clock = clock;
  }

  public record Query(ApiKey.Reader caller, ReportFilter<TaskKey> filter, PageRequest page) {}

  /**
   * Returns completions. If {@code earnedWindow} is present, returns only those earned within it.
   */
  public Page<ReportRow<Completion>> listCompletions(
      Query query, Optional<TimeWindow> earnedWindow) {
    return readPage(
        query, (filter, page) -> reportRepository.findCompletions(filter, earnedWindow, page));
  }

  public Page<ReportRow<CreditedSpan>> listSpans(Query query) {
    return readPage(query, reportRepository::findSpans);
  }

  public Page<ReportRow<LedgerEntry>> listLedgerEntries(Query query) {
    return readPage(query, reportRepository::findLedgerEntries);
  }

  /**
   * Returns audit entries, newest first. If {@code iamId} is present, returns only those about
   * users with that id. A task key selects every task that has had it.
   */
  public Page<AuditEntry> listAuditEntries(Query query, Optional<String> iamId) {
    TenantIsolation isolation = query.caller.tenantIsolation();
    ReportFilter<TaskKey> filter =
        query.filter.withSelection(
            query.filter.task(), isolation.resolveTenantId(query.filter.tenantId()));
    return transactionRunner.read(() -> {
      TaskCatalog catalog =
          isolation.getVisibleTasks(taskRepository.getCatalog(), Optional.empty()).includeRemoved();
      if (filter.task().filter(key -> catalog.find(key).isEmpty()).isPresent()) {
        throw new BusinessRuleException.TaskNotFoundException();
      }
      return auditLogRepository.findAll(filter, iamId, query.page);
    });
  }

  /**
   * Returns the task's completion count for each of the last {@code dayCount} dates in its zone,
   * including today.
   */
  public SortedMap<LocalDate, Long> countCompletionsPerDay(
      ApiKey.Reader caller, TaskKey key, Optional<String> tenantId, int dayCount) {
    Optional<String> resolvedTenantId = caller.tenantIsolation().resolveTenantId(tenantId);
    Task task =
        caller
            .tenantIsolation()
            .getReportedTask(transactionRunner.read(taskRepository::getCatalog), key, tenantId);
    LocalDate today =
        new TaskCalendar(task.zoneHistory(), ZoneHistory.of(defaultZone, ZoneSetting.DEFAULT))
            .getDateAt(clock.instant());
    Map<LocalDate, Long> storedCounts =
        transactionRunner.read(() ->
            reportRepository.countCompletionsPerDay(
                task.id(), resolvedTenantId, today.minusDays(dayCount - 1L)));
    // If the task uses each user's own zone, some users can already be on the next date.
    LocalDate end = today.plusDays(storedCounts.containsKey(today.plusDays(1)) ? 2 : 1);
    SortedMap<LocalDate, Long> countsByDate = new TreeMap<>();
    end.minusDays(dayCount)
        .datesUntil(end)
        .forEach(day -> countsByDate.put(day, storedCounts.getOrDefault(day, 0L)));
    return countsByDate;
  }

  /** Rejects an unknown task key, because an empty report would hide the mistake. */
  private <T> Page<T> readPage(
      Query query, BiFunction<ReportFilter<TaskId>, PageRequest, Page<T>> pageLoader) {
    return transactionRunner.read(() ->
        pageLoader.apply(
            ReportFilter.resolve(query.filter, query.caller, taskRepository.getCatalog()),
            query.page));
  }
}
