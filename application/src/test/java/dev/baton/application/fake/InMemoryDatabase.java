package dev.baton.application.fake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.model.CompletionId;
import dev.baton.application.model.ReportRow;
import dev.baton.application.model.StorageUnavailableException;
import dev.baton.application.model.StoredCompletion;
import dev.baton.application.port.out.TransactionRunner;
import dev.baton.domain.account.Account;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.UserId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The data of the fake repositories, and transactions on it. Setting {@code unavailable} simulates
 * an outage. Transactions run serially, which would hide a missing account lock, so an assertion
 * fails if an account is used without its lock.
 */
public final class InMemoryDatabase implements TransactionRunner {
  public volatile boolean unavailable;
  public boolean sharedByNodes;

  /** The users whose accounts count as locked by another node. */
  public final Set<UserId> usersLockedByOtherNode = new HashSet<>();

  /** The users whose accounts fail to load, as if their rows were corrupt. */
  public final Set<UserId> unreadableUsers = new HashSet<>();

  public int transactionCount;
  public int writeCount;

  /** How many progress rows the calls of {@code AccountRepository} have loaded. */
  public int loadedProgressCount;

  /**
   * Rows by their key. A row is replaced and never changed, so a copy of the map is a savepoint.
   */
  private Map<List<?>, Row> rows = new LinkedHashMap<>();

  private final List<Runnable> afterCommitActions = new ArrayList<>();
  private final Set<Account> lockedAccounts = new HashSet<>();
  private Mode mode = Mode.OUTSIDE;
  private long lastRowId;

  private enum Mode {
    OUTSIDE,
    READ,
    WRITE
  }

  private record Row(long id, AccountProfile owner, Object value) {}

  public StoragePorts createStorage() {
    FakeReportRepository records = new FakeReportRepository(this);
    FakeAccountRepository accounts = new FakeAccountRepository(this, new Random(1));
    return new StoragePorts(
        this,
        accounts,
        accounts,
        new FakeTaskRepository(this),
        records,
        records,
        new FakeWebhookOutbox(this),
        new FakeAuditLogRepository(this),
        new FakeRetentionRepository(this),
        new FakeKeyRepository(this),
        new FakeReevaluationJobRepository(this),
        new FakeTasksFileRepository(this));
  }

  /** Returns all rows, for comparison with a later state. */
  public synchronized List<Object> snapshotRows() {
    return List.copyOf(rows.values());
  }

  @Override
  public synchronized <T> T write(Supplier<T> work) {
    Map<List<?>, Row> savepoint = new LinkedHashMap<>(rows);
    try {
      T result = runTransaction(Mode.WRITE, work);
      writeCount++;
      afterCommitActions.forEach(Runnable::run);
      return result;
    } catch (RuntimeException | AssertionError e) {
      rows = savepoint;
      throw e;
    } finally {
      afterCommitActions.clear();
      lockedAccounts.clear();
    }
  }

  @Override
  public synchronized <T> T read(Supplier<T> work) {
    return runTransaction(Mode.READ, work);
  }

  @Override
  public synchronized void awaitRunningWrites() {
    assertThat(mode)
        .as("awaitRunningWrites must be called outside a transaction")
        .isEqualTo(Mode.OUTSIDE);
  }

  @Override
  public void afterCommit(Runnable callback) {
    requireWrite();
    afterCommitActions.add(callback);
  }

  /** Runs {@code work} in the current write transaction, and fails if it writes. */
  <T> T forbidWrites(Supplier<T> work) {
    mode = Mode.READ;
    try {
      return work.get();
    } finally {
      mode = Mode.WRITE;
    }
  }

  Account markLocked(Account account) {
    requireWrite();
    lockedAccounts.add(account);
    return account;
  }

  AccountProfile getLockedProfile(Account account) {
    assertThat(lockedAccounts)
        .as("an account is used only in the transaction that locked it")
        .contains(account);
    return account.getProfile();
  }

  <T> T put(T value, Object... key) {
    putForOwner(null, value, key);
    return value;
  }

  void putForOwner(AccountProfile owner, Object value, Object... key) {
    requireWrite();
    rows.compute(
        List.of(value.getClass(), owner == null ? 0 : owner.id(), List.of(key)),
        (_, stored) -> new Row(stored == null ? ++lastRowId : stored.id, owner, value));
  }

  <T> Stream<ReportRow<T>> streamReportRows(Class<T> type) {
    return streamRows(type).map(row -> new ReportRow<>(row.owner.user(), type.cast(row.value)));
  }

  public <T> Stream<T> streamAll(Class<T> type) {
    return streamRows(type).map(row -> type.cast(row.value));
  }

  <T> Stream<T> streamByOwner(AccountProfile owner, Class<T> type) {
    return streamRows(type).filter(row -> isOwnedBy(owner, row)).map(row -> type.cast(row.value));
  }

  Stream<StoredCompletion> streamStoredCompletions(long accountId) {
    return streamRows(Completion.class)
        .filter(row -> row.owner.id() == accountId)
        .map(row ->
            new StoredCompletion(new CompletionId(accountId, row.id), (Completion) row.value));
  }

  void replace(Object value, Object replacement) {
    requireWrite();
    rows.replaceAll(
        (key, row) -> row.value.equals(value) ? new Row(row.id, row.owner, replacement) : row);
  }

  void remove(Object value) {
    requireWrite();
    rows.values().removeIf(row -> row.value.equals(value));
  }

  void deleteByOwner(AccountProfile owner) {
    rows.values().removeIf(row -> isOwnedBy(owner, row));
  }

  private <T> T runTransaction(Mode requestedMode, Supplier<T> work) {
    assertThat(mode).as("transactions do not nest").isEqualTo(Mode.OUTSIDE);
    transactionCount++;
    if (unavailable) {
      throw new StorageUnavailableException();
    }
    mode = requestedMode;
    try {
      return work.get();
    } finally {
      mode = Mode.OUTSIDE;
    }
  }

  void requireWrite() {
    assertThat(mode).as("storage is changed only inside a write").isEqualTo(Mode.WRITE);
  }

  private Stream<Row> streamRows(Class<?> type) {
    assertThat(mode).as("storage is read only inside a transaction").isNotEqualTo(Mode.OUTSIDE);
    return rows.values().stream().filter(row -> type.isInstance(row.value)).toList().stream();
  }

  private static boolean isOwnedBy(AccountProfile owner, Row row) {
    return row.owner != null && row.owner.id() == owner.id();
  }
}
