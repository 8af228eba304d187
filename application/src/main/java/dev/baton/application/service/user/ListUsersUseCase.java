package dev.baton.application.service.user;

import static java.util.stream.Collectors.toMap;

import dev.baton.application.model.ProgressFilter;
import dev.baton.application.model.ReportFilter;
import dev.baton.application.model.ReportRow;
import dev.baton.application.model.UserEditState;
import dev.baton.application.pagination.Page;
import dev.baton.application.pagination.PageRequest;
import dev.baton.application.port.out.BulkAccountRepository;
import dev.baton.application.port.out.ReportRepository;
import dev.baton.application.port.out.ReportRepository.PresenceCheckRef;
import dev.baton.application.port.out.ReportRepository.UserTaskProgress;
import dev.baton.application.port.out.TaskRepository;
import dev.baton.application.port.out.TransactionRunner;
import dev.baton.application.security.ApiKey;
import dev.baton.application.support.BulkEditService;
import dev.baton.application.support.EvaluatorErrorHandler;
import dev.baton.domain.TextValidator;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.AccountSnapshot;
import dev.baton.domain.account.TaskProgress;
import dev.baton.domain.account.TaskStatus;
import dev.baton.domain.account.UserId;
import dev.baton.domain.presence.PresenceCheck;
import dev.baton.domain.task.AccountFetchPlan;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.task.TaskPeriod;
import dev.baton.domain.time.Cadence;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/** Lists users, their task progress and their presence checks for the host's backend. */
public final class ListUsersUseCase {
  private static final int USERS_PER_TRANSACTION = 100;

  private final TransactionRunner transactionRunner;
  private final TaskRepository taskRepository;
  private final ReportRepository reportRepository;
  private final BulkAccountRepository bulkAccountRepository;
  private final BulkEditService bulkEditService;
  private final EvaluatorErrorHandler evaluatorErrorHandler;
  private final Clock clock;

  public ListUsersUseCase(
      TransactionRunner transactionRunner,
      TaskRepository taskRepository,
      ReportRepository reportRepository,
      BulkAccountRepository bulkAccountRepository,
      BulkEditService bulkEditService,
      EvaluatorErrorHandler evaluatorErrorHandler,
      Clock clock) {
    this.transactionRunner = transactionRunner;
    this.taskRepository = taskRepository;
    this.reportRepository = reportRepository;
    this.bulkAccountRepository = bulkAccountRepository;
    this.bulkEditService = bulkEditService;
    this.evaluatorErrorHandler = evaluatorErrorHandler;
    this.clock = clock;
  }

  /**
   * A progress query. The filter's {@code periodStart} may be any date within the requested period.
   */
  public record Query(ApiKey.Reader caller, ProgressFilter<TaskKey> filter, PageRequest page) {}

  /** A presence check of {@code taskPeriod}, whose status is reported at {@code asOf}. */
  public record ReportedCheck(TaskPeriod taskPeriod, PresenceCheck check, Instant asOf) {}

  private record StoredPage<T>(TaskCatalog catalog, Page<T> rows) {}

  public Page<AccountProfile> listUsers(
      ApiKey.Reader caller, Optional<String> tenantId, PageRequest page) {
    return transactionRunner.read(() ->
        reportRepository.findProfiles(caller.tenantIsolation().resolveTenantId(tenantId), page));
  }

  /** Returns the users with {@code iamId}, of which each tenant has at most one. */
  public Page<AccountProfile> listUsersByIamId(
      ApiKey.Reader caller, String iamId, Optional<String> tenantId, PageRequest page) {
    TextValidator.requireValid("iam_id", iamId, UserId.MAX_ID_BYTES);
    Optional<String> resolvedTenantId = caller.tenantIsolation().resolveTenantId(tenantId);
    return transactionRunner.read(
        () -> reportRepository.findProfilesByIamId(iamId, resolvedTenantId, page));
  }

  /**
   * Returns a page of task progress. Pending edits are first applied to the users on the page, so
   * that no row shows an outdated value.
   */
  public Page<ReportRow<TaskStatus>> listProgress(Query query) {
    StoredPage<UserTaskProgress> stored =
        readPage(tasks ->
            reportRepository.findProgress(
                resolveFilter(query, tasks), clock.instant(), query.page));
    return stored
        .rows
        .map(applyPendingEdits(stored.rows.items(), stored.catalog))
        .flatMap(row ->
            toReportRow(stored.catalog, row)
                .filter(report -> query.filter.matchesProgress(report.item().taskProgress())));
  }

  /** Returns a page of presence checks, without those that an edit of their task has discarded. */
  public Page<ReportRow<ReportedCheck>> listPresenceChecks(
      ApiKey.Reader caller, ReportFilter<TaskKey> requested, PageRequest page) {
    StoredPage<PresenceCheckRef> stored =
        readPage(tasks ->
            reportRepository.findPresenceChecks(
                ReportFilter.resolve(requested, caller, tasks), page));
    UnaryOperator<UserTaskProgress> refreshRow =
        applyPendingEdits(stored.rows.map(PresenceCheckRef::progress).items(), stored.catalog);
    return stored.rows.flatMap(ref ->
        toReportRow(stored.catalog, refreshRow.apply(ref.progress()))
            .flatMap(row -> findCheck(row, ref)));
  }

  private static Stream<ReportRow<ReportedCheck>> findCheck(
      ReportRow<TaskStatus> row, PresenceCheckRef ref) {
    TaskProgress progress = row.item().taskProgress();
    return progress
        .streamAttempts()
        .filter(attempt ->
            attempt.attempt().number() == ref.progress().taskProgress().attempt().number())
        .flatMap(attempt -> attempt.presenceHistory().listAsked().stream())
        .filter(check -> check.dueAtMs() == ref.dueAtMs())
        .map(check ->
            new ReportRow<>(
                row.user(), new ReportedCheck(progress.taskPeriod(), check, row.item().asOf())));
  }

  private <T> StoredPage<T> readPage(Function<TaskCatalog, Page<T>> pageLoader) {
    return transactionRunner.read(() -> {
      TaskCatalog catalog = taskRepository.getCatalog();
      return new StoredPage<>(catalog, pageLoader.apply(catalog));
    });
  }

  /**
   * Applies pending edits to the users of {@code rows}, and returns a function from each row to its
   * current value.
   */
  private UnaryOperator<UserTaskProgress> applyPendingEdits(
      List<UserTaskProgress> rows, TaskCatalog catalog) {
    List<UserEditState> outdated =
        rows.stream()
            .map(row -> UserEditState.of(row.profile()))
            .distinct()
            .filter(user -> !user.listPendingEdits(catalog).isEmpty())
            .toList();
    if (outdated.isEmpty()) {
      return UnaryOperator.identity();
    }
    outdated.stream()
        .gather(Gatherers.windowFixed(USERS_PER_TRANSACTION))
        .forEach(users ->
            transactionRunner.write(() -> bulkEditService.applyPendingEdits(users, catalog)));
    AccountFetchPlan fetchPlan =
        AccountFetchPlan.forTaskPeriods(
            catalog, rows.stream().map(row -> row.taskProgress().taskPeriod()).toList());
    Map<UserId, AccountSnapshot> updated =
        transactionRunner
            .read(() ->
                bulkAccountRepository.findAllByUsers(
                    outdated.stream().map(UserEditState::user).toList(), fetchPlan))
            .stream()
            .collect(toMap(account -> account.profile().user(), account -> account));
    return row ->
        Optional.ofNullable(updated.get(row.profile().user()))
            .map(account ->
                new UserTaskProgress(
                    account.profile(),
                    account
                        .progressByPeriod()
                        .getOrDefault(row.taskProgress().taskPeriod(), row.taskProgress())))
            .orElse(row);
  }

  /**
   * Resolves the tenant, the task and the period start of the filter. A non-recurring task has
   * exactly one period, and setting it lets storage look up that period directly.
   */
  private static ProgressFilter<TaskId> resolveFilter(Query query, TaskCatalog catalog) {
    ProgressFilter<TaskKey> requested = query.filter;
    Optional<String> tenantId =
        query.caller.tenantIsolation().resolveTenantId(requested.tenantId());
    Optional<Task> task =
        requested
            .task()
            .map(key ->
                query.caller.tenantIsolation().getReportedTask(catalog, key, requested.tenantId()));
    Optional<LocalDate> period =
        task.map(Task::getCadence)
            .flatMap(cadence ->
                cadence == Cadence.ONCE
                    ? Optional.of(LocalDate.EPOCH)
                    : requested.periodStart().map(cadence::startOf));
    return new ProgressFilter<>(
        task.map(Task::id), period, requested.completed(), requested.expiryWindow(), tenantId);
  }

  private Stream<ReportRow<TaskStatus>> toReportRow(TaskCatalog catalog, UserTaskProgress row) {
    return evaluatorErrorHandler
        .evaluateStatus(catalog, row.profile(), row.taskProgress(), clock.instant())
        .map(status -> new ReportRow<>(row.profile().user(), status));
  }
}
