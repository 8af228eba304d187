package dev.baton.application.service.user;

import dev.baton.application.model.Receipt;
import dev.baton.application.model.StoredCompletion;
import dev.baton.application.pagination.Page;
import dev.baton.application.pagination.PageRequest;
import dev.baton.application.port.out.AccountRepository;
import dev.baton.application.port.out.TaskRepository;
import dev.baton.application.port.out.TransactionRunner;
import dev.baton.application.port.out.UserHistoryRepository;
import dev.baton.application.security.ApiKey;
import dev.baton.application.security.UserRef;
import dev.baton.application.support.AccountUpdateService;
import dev.baton.application.support.EvaluatorErrorHandler;
import dev.baton.application.support.ReceiptIssuer;
import dev.baton.domain.TextValidator;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.AccountSnapshot;
import dev.baton.domain.account.CreditedSpan;
import dev.baton.domain.account.TaskProgress;
import dev.baton.domain.account.TaskStatus;
import dev.baton.domain.account.UserId;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.points.LedgerEntry;
import dev.baton.domain.points.Posting;
import dev.baton.domain.task.AccountFetchPlan;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.task.TaskPeriod;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.Function;

/** Returns all stored data of one user to the host's backend. */
public final class GetUserRecordUseCase {
  private final TransactionRunner transactionRunner;
  private final TaskRepository taskRepository;
  private final AccountRepository accountRepository;
  private final UserHistoryRepository userHistoryRepository;
  private final AccountUpdateService accountUpdateService;
  private final EvaluatorErrorHandler evaluatorErrorHandler;
  private final ReceiptIssuer receiptIssuer;
  private final Clock clock;

  public GetUserRecordUseCase(
      TransactionRunner transactionRunner,
      TaskRepository taskRepository,
      AccountRepository accountRepository,
      UserHistoryRepository userHistoryRepository,
      AccountUpdateService accountUpdateService,
      EvaluatorErrorHandler evaluatorErrorHandler,
      ReceiptIssuer receiptIssuer,
      Clock clock) {
    this.transactionRunner = transactionRunner;
    this.taskRepository = taskRepository;
    this.accountRepository = accountRepository;
    this.userHistoryRepository = userHistoryRepository;
    this.accountUpdateService = accountUpdateService;
    this.evaluatorErrorHandler = evaluatorErrorHandler;
    this.receiptIssuer = receiptIssuer;
    this.clock = clock;
  }

  public record Query(ApiKey.Reader caller, UserRef user, PageRequest page) {
    private UserId resolveUserId() {
      return caller.tenantIsolation().resolveUserId(user);
    }
  }

  /** The user's profile and the first page of each list. */
  public record Overview(
      AccountProfile profile,
      Page<TaskStatus> progress,
      Page<CreditedSpan> spans,
      Page<Receipt> completions,
      Page<LedgerEntry> entries) {}

  public Overview getOverview(Query query) {
    record Unsigned(
        AccountProfile user,
        Page<TaskStatus> progress,
        Page<CreditedSpan> spans,
        UnsignedCompletions completions,
        Page<LedgerEntry> entries) {}
    Unsigned unsigned =
        readWithProfile(
            query,
            user ->
                new Unsigned(
                    user,
                    listStatuses(user, query),
                    userHistoryRepository.findSpansByUser(user, Optional.empty(), query.page),
                    findCompletions(user, Optional.empty(), query),
                    userHistoryRepository.findLedgerEntriesByUser(user, query.page)));
    return new Overview(
        unsigned.user,
        unsigned.progress,
        unsigned.spans,
        issueReceipts(unsigned.completions),
        unsigned.entries);
  }

  public Page<TaskStatus> listProgress(Query query) {
    return readWithProfile(query, user -> listStatuses(user, query));
  }

  /** The period of the task {@code key} that starts on {@code periodStart}. */
  public record PeriodRef(TaskKey key, LocalDate periodStart) {}

  public Page<CreditedSpan> listSpans(Query query, Optional<PeriodRef> period) {
    return readWithProfile(
        query,
        user -> {
          Optional<TaskPeriod> taskPeriod =
              period.flatMap(ref ->
                  getReportedTasks(user)
                      .find(ref.key)
                      .map(task -> new TaskPeriod(task.id(), ref.periodStart)));
          return period.isPresent() && taskPeriod.isEmpty()
              ? Page.of()
              : userHistoryRepository.findSpansByUser(user, taskPeriod, query.page);
        });
  }

  public Page<Receipt> listCompletions(Query query, Optional<TaskKey> task) {
    return issueReceipts(readWithProfile(query, user -> findCompletions(user, task, query)));
  }

  public Page<LedgerEntry> listLedgerEntries(Query query) {
    return readWithProfile(
        query, user -> userHistoryRepository.findLedgerEntriesByUser(user, query.page));
  }

  /** Returns the entry of the adjustment with {@code idempotencyKey}, if it was applied. */
  public Optional<LedgerEntry> findLedgerEntry(Query query, String idempotencyKey) {
    TextValidator.requireValid("idempotency_key", idempotencyKey, Posting.MAX_KEY_BYTES);
    return readWithProfile(
        query, user -> userHistoryRepository.findLedgerEntryByIdempotencyKey(user, idempotencyKey));
  }

  /** What a transaction reads for a page of receipts, which are signed after it has ended. */
  private record UnsignedCompletions(
      AccountProfile user, TaskCatalog catalog, Page<StoredCompletion> page) {}

  private UnsignedCompletions findCompletions(
      AccountProfile user, Optional<TaskKey> task, Query query) {
    TaskCatalog catalog = getReportedTasks(user);
    Optional<TaskId> taskId = task.map(key -> catalog.getTask(key).id());
    return new UnsignedCompletions(
        user, catalog, userHistoryRepository.findCompletionsByUser(user, taskId, query.page));
  }

  private Page<Receipt> issueReceipts(UnsignedCompletions unsigned) {
    return unsigned.page.map(
        stored -> receiptIssuer.issueReceipt(unsigned.user, unsigned.catalog, stored));
  }

  private <T> T readWithProfile(Query query, Function<AccountProfile, T> reader) {
    UserId userId = query.resolveUserId();
    AccountSnapshot account =
        accountRepository.readAccount(
            userId, catalog -> AccountFetchPlan.forProfile(catalog.forTenant(userId.tenantId())));
    if (account.isNew()) {
      throw new BusinessRuleException.UserNotFoundException();
    }
    AccountProfile profile =
        account.hasPendingEdits()
            ? accountUpdateService.applyPendingEdits(userId)
            : account.profile();
    return transactionRunner.read(() -> reader.apply(profile));
  }

  private Page<TaskStatus> listStatuses(AccountProfile user, Query query) {
    TaskCatalog catalog = getReportedTasks(user);
    Instant now = clock.instant();
    Page<TaskProgress> page = userHistoryRepository.findProgressByUser(user, query.page);
    PageRequest limitedRequest =
        query.page.limitToFit(
            page.flatMap(progress -> catalog.find(progress.taskPeriod().task()).stream()).items());
    return (limitedRequest.equals(query.page)
            ? page
            : userHistoryRepository.findProgressByUser(user, limitedRequest))
        .flatMap(
            taskProgress -> evaluatorErrorHandler.evaluateStatus(catalog, user, taskProgress, now));
  }

  private TaskCatalog getReportedTasks(AccountProfile user) {
    return taskRepository.getCatalog().forTenant(user.user().tenantId()).includeRemoved();
  }
}
