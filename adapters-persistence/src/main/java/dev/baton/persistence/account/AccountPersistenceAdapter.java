package dev.baton.persistence.account;

import static java.util.Objects.requireNonNull;

import dev.baton.application.model.StorageUnavailableException;
import dev.baton.application.port.out.AccountRepository;
import dev.baton.application.port.out.FetchPlanFactory;
import dev.baton.domain.account.Account;
import dev.baton.domain.account.AccountSnapshot;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.UserId;
import dev.baton.domain.evaluator.Event;
import dev.baton.domain.points.LedgerEntry;
import dev.baton.persistence.database.Database;
import dev.baton.persistence.task.TaskPersistenceAdapter;
import dev.baton.persistence.transaction.BatchExecutor;
import dev.baton.persistence.transaction.JpaTransactionRunner;
import dev.baton.persistence.transaction.RowLockedException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.stereotype.Component;
import org.springframework.util.ReflectionUtils;

/**
 * Loads and saves accounts. Concurrent calls share one statement or one commit, which halves the
 * cost of each. A call's failure reaches only its own caller.
 */
@Component
class AccountPersistenceAdapter implements AccountRepository {
  /** The maximum number of rows that the fetch plans of one batch cover. */
  private static final int MAX_BATCH_ROWS = 1000;

  private static final Duration BATCH_START_INTERVAL = Duration.ofMillis(25);

  private final JpaTransactionRunner transactions;
  private final TaskPersistenceAdapter tasks;
  private final LedgerEntryJpaRepository ledgerRepository;
  private final ProcessedEventJpaRepository eventRepository;
  private final BatchMetrics metrics;
  private final BatchExecutor<AccountJob> readExecutor;
  private final BatchExecutor<AccountUpdateJob<?>> updateExecutor;

  AccountPersistenceAdapter(
      JpaTransactionRunner transactions,
      TaskPersistenceAdapter tasks,
      LedgerEntryJpaRepository ledgerRepository,
      ProcessedEventJpaRepository eventRepository,
      AccountBatchHandler batchHandler,
      BatchMetrics metrics,
      Database database) {
    this.metrics = metrics;
    this.transactions = transactions;
    this.tasks = tasks;
    this.ledgerRepository = ledgerRepository;
    this.eventRepository = eventRepository;
    BatchExecutor.Limits limits =
        new BatchExecutor.Limits(
            MAX_BATCH_ROWS,
            Math.max(1, database.getPool().getMaximumPoolSize() / 2),
            BATCH_START_INTERVAL);
    readExecutor = new BatchExecutor<>(limits, batchHandler::executeReads);
    updateExecutor = new BatchExecutor<>(limits, batchHandler::executeUpdates);
  }

  @Override
  public AccountSnapshot readAccount(UserId user, FetchPlanFactory fetchPlanFactory) {
    AccountJob job = new AccountJob(user, fetchPlanFactory, tasks.getCachedCatalog());
    executeJob(readExecutor, job);
    // A read never stores a new account, so it needs no id.
    return job.createSnapshot(() -> 0);
  }

  @Override
  public <T> T updateAccount(
      UserId user,
      FetchPlanFactory fetchPlanFactory,
      Function<Account, T> operation,
      Consumer<Account> onSave) {
    AccountUpdateJob<T> job =
        new AccountUpdateJob<>(user, fetchPlanFactory, tasks.getCachedCatalog(), operation, onSave);
    return transactions.pollForLock(() -> {
      executeJob(updateExecutor, job);
      return switch (job.outcome) {
        case AccountUpdateJob.Applied<T>(_, T result) -> result;
        case AccountUpdateJob.Rejected<T>(RuntimeException exception) -> throw exception;
        case AccountUpdateJob.Contended<T> _ -> {
          metrics.recordLockedAccount();
          throw new RowLockedException();
        }
      };
    });
  }

  @Override
  public Optional<LedgerEntry> findLedgerEntryByNumber(Account account, long entryNumber) {
    return ledgerRepository
        .findEntry(account.getProfile().id(), entryNumber)
        .map(LedgerEntryEntity::toLedgerEntry);
  }

  @Override
  public Optional<LedgerEntry> findReversalByEntryNumber(Account account, long entryNumber) {
    return ledgerRepository
        .findReversal(account.getProfile().id(), entryNumber)
        .map(LedgerEntryEntity::toLedgerEntry);
  }

  @Override
  public List<LedgerEntry> findUnreversedAwards(Account account, Completion completion) {
    return ledgerRepository
        .findUnreversedAwards(
            account.getProfile().id(),
            completion.taskPeriod().task().serialize(),
            completion.at(),
            completion.points())
        .stream()
        .map(LedgerEntryEntity::toLedgerEntry)
        .toList();
  }

  @Override
  public Optional<LedgerEntry> findLedgerEntryByIdempotencyKey(
      Account account, String idempotencyKey) {
    return ledgerRepository
        .findEntryByIdempotencyKey(account.getProfile().id(), idempotencyKey)
        .map(LedgerEntryEntity::toLedgerEntry);
  }

  @Override
  public Optional<Event> findOriginalEvent(Account account, Event event) {
    Optional<ProcessedEventEntity> original =
        eventRepository.findEvent(account.getProfile().id(), event.id());
    original.ifPresent(entity -> entity.backfillPayload(event));
    return original.map(ProcessedEventEntity::toEvent);
  }

  /**
   * If a batch fails for any reason but an outage, each of its jobs runs again alone, so that only
   * the one that caused it fails.
   */
  private <J extends AccountJob> void executeJob(BatchExecutor<J> executor, J job) {
    try {
      executor.submitAndWait(job);
    } catch (CompletionException batchFailure) {
      Throwable cause = requireNonNull(batchFailure.getCause());
      if (cause instanceof StorageUnavailableException || !job.isolate()) {
        ReflectionUtils.rethrowRuntimeException(cause);
      }
      metrics.recordRetryAlone(cause);
      executeJob(executor, job);
    }
  }
}
