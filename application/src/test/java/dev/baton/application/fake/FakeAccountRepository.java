package dev.baton.application.fake;

import static java.util.stream.Collectors.toMap;

import dev.baton.application.port.out.AccountRepository;
import dev.baton.application.port.out.BulkAccountRepository;
import dev.baton.application.port.out.FetchPlanFactory;
import dev.baton.domain.account.Account;
import dev.baton.domain.account.AccountEvent;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.AccountSnapshot;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.TaskProgress;
import dev.baton.domain.account.UserId;
import dev.baton.domain.evaluator.Event;
import dev.baton.domain.points.LedgerEntry;
import dev.baton.domain.task.AccountFetchPlan;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskPeriod;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

record FakeAccountRepository(InMemoryDatabase database, RandomGenerator random)
    implements AccountRepository, BulkAccountRepository {
  /** The usage of a budget. Like the daily counts, it outlives the users. */
  record BudgetUsage(TaskPeriod taskPeriod, long usedCount) {}

  /** A completion in the daily counts. It belongs to no account. */
  record CountedCompletion(TaskId task, String tenantId, LocalDate day) {}

  @Override
  public AccountSnapshot readAccount(UserId user, FetchPlanFactory fetchPlanFactory) {
    return database.read(() -> loadOrCreate(user, fetchPlanFactory, () -> 0L));
  }

  @Override
  public <T> T updateAccount(
      UserId user,
      FetchPlanFactory fetchPlanFactory,
      Function<Account, T> operation,
      Consumer<Account> onSave) {
    return database.write(() -> {
      Account account =
          database.markLocked(new Account(loadOrCreate(user, fetchPlanFactory, random::nextLong)));
      T result = database.forbidWrites(() -> operation.apply(account));
      if (!account.isNew() || !account.getEvents().isEmpty()) {
        save(account);
        onSave.accept(account);
      }
      return result;
    });
  }

  private AccountSnapshot loadOrCreate(
      UserId user, FetchPlanFactory fetchPlanFactory, Supplier<Long> idGenerator) {
    AccountFetchPlan fetchPlan =
        fetchPlanFactory.createFetchPlan(new FakeTaskRepository(database).getCatalog());
    AccountSnapshot account =
        findByUser(user, fetchPlan)
            .orElseGet(() -> AccountSnapshot.forNewUser(idGenerator.get(), user, fetchPlan));
    database.loadedProgressCount += account.progressByPeriod().size();
    return account.withBudgetUsage(findBudgetUsage(fetchPlan.catalog()));
  }

  private Map<TaskPeriod, Long> findBudgetUsage(TaskCatalog catalog) {
    if (!catalog.hasAnyBudget()) {
      return Map.of();
    }
    Map<TaskPeriod, Long> usage = new HashMap<>();
    database
        .streamAll(Completion.class)
        .filter(Completion::usesBudget)
        .forEach(completion -> usage.merge(completion.taskPeriod(), 1L, Long::sum));
    database
        .streamAll(BudgetUsage.class)
        .forEach(stored -> usage.merge(stored.taskPeriod, stored.usedCount, Math::max));
    return Map.copyOf(usage);
  }

  private Optional<AccountSnapshot> findByUser(UserId user, AccountFetchPlan fetchPlan) {
    if (database.unreadableUsers.contains(user)) {
      throw new IllegalArgumentException("The account of " + user + " is corrupt.");
    }
    return database
        .streamAll(AccountProfile.class)
        .filter(profile -> profile.user().equals(user))
        .findFirst()
        .map(profile ->
            new AccountSnapshot(
                profile,
                fetchPlan,
                database
                    .streamByOwner(profile, TaskProgress.class)
                    .filter(item -> fetchPlan.covers(item.taskPeriod()))
                    .collect(toMap(TaskProgress::taskPeriod, item -> item))));
  }

  @Override
  public List<AccountSnapshot> findAllByUsers(List<UserId> users, AccountFetchPlan fetchPlan) {
    return users.stream().flatMap(user -> findByUser(user, fetchPlan).stream()).toList();
  }

  @Override
  public List<Account> updateUnlockedByUsers(
      List<UserId> users, AccountFetchPlan fetchPlan, Consumer<Account> operation) {
    return users.stream()
        .filter(user -> !database.usersLockedByOtherNode.contains(user))
        .flatMap(user -> findByUser(user, fetchPlan).stream())
        .map(stored -> {
          Account account =
              database.markLocked(
                  new Account(stored.withBudgetUsage(findBudgetUsage(fetchPlan.catalog()))));
          operation.andThen(this::save).accept(account);
          return account;
        })
        .toList();
  }

  private void save(Account account) {
    AccountProfile owner = database.getLockedProfile(account);
    database.putForOwner(owner, owner);
    for (AccountEvent event : account.getEvents()) {
      switch (event) {
        case AccountEvent.EventReceived item ->
            database.putForOwner(owner, item, item.event().id());
        case AccountEvent.ProgressUpdated item ->
            database.putForOwner(owner, item.progress(), item.progress().taskPeriod());
        case AccountEvent.TimeCredited item ->
            database.putForOwner(owner, item.span(), new Object());
        case AccountEvent.PointsChanged item ->
            database.putForOwner(owner, item.entry(), new Object());
        case AccountEvent.Completed item ->
            saveCompletion(owner, item.completion(), item.earnedOn());
        case AccountEvent.CompletionCorrected item ->
            saveCompletion(owner, item.completion(), item.earnedOn());
        case AccountEvent.CompletionRevoked item ->
            saveCompletion(owner, item.completion(), item.earnedOn());
        case AccountEvent.BudgetUsageChanged item ->
            database.put(
                new BudgetUsage(
                    item.taskPeriod(), account.getSnapshot().budgetUsage().get(item.taskPeriod())),
                item.taskPeriod());
        case AccountEvent.Opened _,
            AccountEvent.TimeOverlapped _,
            AccountEvent.EvaluatorFailed _ -> {}
      }
    }
  }

  private void saveCompletion(AccountProfile owner, Completion completion, LocalDate earnedOn) {
    database.putForOwner(owner, completion, List.of(completion.taskPeriod(), completion.attempt()));
    boolean isCounted = completion.imported().isEmpty() && completion.revocation().isEmpty();
    database.put(
        new CountedCompletion(
            completion.taskPeriod().task(),
            owner.user().tenantId(),
            isCounted ? earnedOn : LocalDate.MIN),
        owner.id(),
        completion.taskPeriod(),
        completion.attempt());
  }

  @Override
  public boolean deleteByUser(UserId user) {
    database.requireWrite();
    Optional<AccountProfile> profile =
        findByUser(user, AccountFetchPlan.NONE).map(AccountSnapshot::profile);
    profile.ifPresent(database::deleteByOwner);
    return profile.isPresent();
  }

  @Override
  public void deleteDailyCountsByTenant(String tenantId) {
    database
        .streamAll(CountedCompletion.class)
        .filter(item -> item.tenantId.equals(tenantId))
        .forEach(database::remove);
  }

  @Override
  public Optional<LedgerEntry> findLedgerEntryByNumber(Account account, long entryNumber) {
    return database
        .streamByOwner(database.getLockedProfile(account), LedgerEntry.class)
        .filter(item -> item.getNumber() == entryNumber)
        .findFirst();
  }

  @Override
  public Optional<LedgerEntry> findReversalByEntryNumber(Account account, long entryNumber) {
    return database
        .streamByOwner(database.getLockedProfile(account), LedgerEntry.class)
        .filter(item -> item.posting().reversedEntryNumber().equals(Optional.of(entryNumber)))
        .findFirst();
  }

  @Override
  public List<LedgerEntry> findUnreversedAwards(Account account, Completion completion) {
    return database
        .streamByOwner(database.getLockedProfile(account), LedgerEntry.class)
        .filter(entry ->
            entry.posting().isAward()
                && entry.at().equals(completion.at())
                && entry.posting().amount() == completion.points())
        .filter(entry -> entry.posting().task().equals(Optional.of(completion.taskPeriod().task())))
        .filter(entry -> findReversalByEntryNumber(account, entry.getNumber()).isEmpty())
        .toList();
  }

  @Override
  public Optional<LedgerEntry> findLedgerEntryByIdempotencyKey(Account account, String key) {
    return database
        .streamByOwner(database.getLockedProfile(account), LedgerEntry.class)
        .filter(entry -> entry.posting().idempotencyKey().equals(Optional.of(key)))
        .findFirst();
  }

  @Override
  public Optional<Event> findOriginalEvent(Account account, Event event) {
    return database
        .streamByOwner(database.getLockedProfile(account), AccountEvent.EventReceived.class)
        .map(AccountEvent.EventReceived::event)
        .filter(item -> item.id().equals(event.id()))
        .findFirst();
  }
}
