package dev.baton.application.service.progress;

import dev.baton.application.model.Receipt;
import dev.baton.application.model.StoredCompletion;
import dev.baton.application.pagination.Page;
import dev.baton.application.pagination.PageRequest;
import dev.baton.application.port.out.TaskRepository;
import dev.baton.application.port.out.TransactionRunner;
import dev.baton.application.port.out.UserHistoryRepository;
import dev.baton.application.security.Caller;
import dev.baton.application.support.AccountLookupService;
import dev.baton.application.support.EvaluatorErrorHandler;
import dev.baton.application.support.ReceiptIssuer;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.AccountSnapshot;
import dev.baton.domain.account.TaskStatus;
import dev.baton.domain.points.Balance;
import dev.baton.domain.points.LedgerEntry;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.time.Cadence;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Returns an authenticated user's own tasks, points and receipts. */
public final class GetUserProgressUseCase {
  private final TransactionRunner transactionRunner;
  private final TaskRepository taskRepository;
  private final UserHistoryRepository userHistoryRepository;
  private final AccountLookupService accountLookupService;
  private final EvaluatorErrorHandler evaluatorErrorHandler;
  private final ReceiptIssuer receiptIssuer;
  private final Clock clock;

  public GetUserProgressUseCase(
      TransactionRunner transactionRunner,
      TaskRepository taskRepository,
      UserHistoryRepository userHistoryRepository,
      AccountLookupService accountLookupService,
      EvaluatorErrorHandler evaluatorErrorHandler,
      ReceiptIssuer receiptIssuer,
      Clock clock) {
    this.transactionRunner = transactionRunner;
    this.taskRepository = taskRepository;
    this.userHistoryRepository = userHistoryRepository;
    this.accountLookupService = accountLookupService;
    this.evaluatorErrorHandler = evaluatorErrorHandler;
    this.receiptIssuer = receiptIssuer;
    this.clock = clock;
  }

  /**
   * Selects the open tasks, optionally of one {@code cadence}. With {@code includeUpcoming}, it
   * also selects the tasks that open later.
   */
  public record Query(
      Caller.User caller, Optional<Cadence> cadence, boolean includeUpcoming, PageRequest page) {
    private boolean matchesTask(Task task, Instant now) {
      return cadence.map(task.getCadence()::equals).orElse(true)
          && (task.isOpenAt(now) || (includeUpcoming && now.isBefore(task.getWindow().opensAt())));
    }
  }

  public Page<TaskStatus> listTasks(Query query) {
    Instant now = clock.instant();
    Function<TaskCatalog, Page<Task>> selectPage =
        catalog ->
            query.page.paginateTasks(
                catalog,
                after ->
                    catalog
                        .streamInDisplayOrder(after)
                        .filter(task -> query.matchesTask(task, now)));
    AccountSnapshot account =
        accountLookupService.loadAccount(
            query.caller, catalog -> selectPage.apply(catalog).items(), now);
    return selectPage
        .apply(account.catalog())
        .flatMap(
            task -> evaluatorErrorHandler.tryEvaluate(task, () -> account.getStatus(task, now)));
  }

  public TaskStatus getTaskStatus(Caller.User caller, TaskKey key) {
    Instant now = clock.instant();
    AccountSnapshot account =
        accountLookupService.loadAccount(caller, catalog -> List.of(catalog.getTask(key)), now);
    return account.getStatus(account.catalog().getTask(key), now);
  }

  public Balance getBalance(Caller.User caller) {
    return loadAccountWithoutTasks(caller).profile().balance();
  }

  public Page<LedgerEntry> listLedgerEntries(Caller.User caller, PageRequest request) {
    return readHistory(
        loadAccountWithoutTasks(caller),
        profile -> userHistoryRepository.findLedgerEntriesByUser(profile, request));
  }

  /**
   * Returns the completions of one task, which the user's tenant must have or have had, or of all.
   * It omits revoked completions, and the reasons of waivers.
   */
  public Page<Receipt> listCompletions(
      Caller.User caller, Optional<TaskKey> task, PageRequest request) {
    Optional<TaskId> taskId =
        task.map(key ->
            transactionRunner
                .read(taskRepository::getCatalog)
                .forTenant(caller.id().tenantId())
                .includeRemoved()
                .getTask(key)
                .id());
    AccountSnapshot account = loadAccountWithoutTasks(caller);
    return readHistory(
            account,
            profile ->
                userHistoryRepository.findUnrevokedCompletionsByUser(profile, taskId, request))
        .map(StoredCompletion::redactReasons)
        .map(stored -> receiptIssuer.issueReceipt(account.profile(), account.catalog(), stored));
  }

  private <T> Page<T> readHistory(
      AccountSnapshot account, Function<AccountProfile, Page<T>> pageLoader) {
    return account.isNew()
        ? Page.of()
        : transactionRunner.read(() -> pageLoader.apply(account.profile()));
  }

  private AccountSnapshot loadAccountWithoutTasks(Caller.User caller) {
    return accountLookupService.loadAccount(caller, catalog -> List.of(), clock.instant());
  }
}
