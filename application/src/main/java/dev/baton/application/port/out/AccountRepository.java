package dev.baton.application.port.out;

import dev.baton.application.model.StorageUnavailableException;
import dev.baton.domain.account.Account;
import dev.baton.domain.account.AccountSnapshot;
import dev.baton.domain.account.AwardFinder;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.UserId;
import dev.baton.domain.evaluator.Event;
import dev.baton.domain.points.LedgerEntry;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Loads and saves one user's account. {@link #readAccount} and {@link #updateAccount} each run in a
 * transaction of their own, with the current catalog, and throw {@link StorageUnavailableException}
 * if storage is unreachable. For a user who has no account, both provide a new one.
 */
public interface AccountRepository {
  AccountSnapshot readAccount(UserId user, FetchPlanFactory fetchPlanFactory);

  /**
   * Locks and loads the account, runs {@code operation} on it, and saves its profile and events. If
   * {@code operation} throws, nothing is saved. The lock excludes every other write for that user,
   * on all nodes. If other users have meanwhile spent a budget that {@code operation} uses, it runs
   * again.
   *
   * @param operation can be retried. It may call the other methods of this port that take an
   *     account, and must not write to storage.
   * @param onSave stores whatever has to commit together with the account
   */
  <T> T updateAccount(
      UserId user,
      FetchPlanFactory fetchPlanFactory,
      Function<Account, T> operation,
      Consumer<Account> onSave);

  Optional<LedgerEntry> findLedgerEntryByNumber(Account account, long entryNumber);

  Optional<LedgerEntry> findReversalByEntryNumber(Account account, long entryNumber);

  /** Implements {@link AwardFinder} for {@code account}. The entries are ordered by number. */
  List<LedgerEntry> findUnreversedAwards(Account account, Completion completion);

  Optional<LedgerEntry> findLedgerEntryByIdempotencyKey(Account account, String idempotencyKey);

  /**
   * Returns the earlier event with the id of {@code event}. If it was stored without its name,
   * subject and readings, it takes those of {@code event}.
   */
  Optional<Event> findOriginalEvent(Account account, Event event);
}
