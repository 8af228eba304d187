package dev.baton.application.port.out;

import static dev.baton.domain.TaskFixtures.CHECK_IN_TASK;
import static dev.baton.domain.TaskFixtures.COVERAGE_TASK;
import static dev.baton.domain.TaskFixtures.DEFAULT_ZONE;
import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static dev.baton.domain.TaskFixtures.TOTAL_TIME_TASK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.application.ConcurrentCalls;
import dev.baton.application.pagination.PageRequest;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.account.Account;
import dev.baton.domain.account.AccountEvent;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.Attempt;
import dev.baton.domain.account.ObservationLog;
import dev.baton.domain.account.PersonName;
import dev.baton.domain.account.ProgressUpdate;
import dev.baton.domain.account.TaskProgress;
import dev.baton.domain.account.UserId;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.evaluator.Event;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.points.Balance;
import dev.baton.domain.points.LedgerEntry;
import dev.baton.domain.points.Posting;
import dev.baton.domain.presence.PresenceHistory;
import dev.baton.domain.task.AccountFetchPlan;
import dev.baton.domain.task.AccountFetchPlanner;
import dev.baton.domain.task.CaseId;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskPeriod;
import dev.baton.domain.time.ZoneSetting;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

public interface AccountRepositoryContract extends StorageContractSupport {
  @Test
  default void storesNameOfNewAndExistingAccount() {
    UserId user = new UserId("domain", "a");
    for (String text : List.of("鲍勃 \"B\", {x}", "NULL")) {
      Optional<PersonName> name = Optional.of(new PersonName(text));
      updateAccount(
          user,
          account -> {
            account.updateName(name);
            return account.open(Optional.empty(), NOW);
          });

      assertThat(readAccount(user, FETCH_PLAN).profile().name()).isEqualTo(name);
    }
  }

  @Test
  default void findsLastSavedProfileOnlyInItsTenant() {
    TaskCatalog catalog =
        new TaskCatalog(
            DEFAULT_ZONE,
            Stream.of(TaskFixtures.createTask(CHECK_IN_TASK + "task_key=read zone=user")));
    for (UserId user : List.of(createUser("用户'").user(), new UserId("domain", "new"))) {
      AccountProfile saved =
          getStorage()
              .accountRepository()
              .updateAccount(
                  user,
                  _ -> AccountFetchPlanner.forTask(catalog, TASK_PERIOD.task().key(), NOW),
                  account -> {
                    account.recordCheckIn(
                        TASK_PERIOD.task().key(), ZoneSetting.findIanaZone("Asia/Tokyo"), NOW);
                    return account.getProfile();
                  },
                  _ -> {});

      assertThat(saved.lastAwardedAt()).isEqualTo(NOW);
      assertThat(readAccount(user, AccountFetchPlan.forProfile(catalog)).profile())
          .isEqualTo(saved);
      assertThat(readAccount(new UserId("other", user.iamId()), AccountFetchPlan.NONE).isNew())
          .isTrue();
    }
  }

  @Test
  default void storesNewAccountOnlyIfItsOperationRecordsAnEventAndReturns() {
    UserId user = new UserId("domain", "new");

    assertThat(updateAccount(user, Account::isNew)).isTrue();
    assertThatThrownBy(() ->
            updateAccount(
                user,
                account -> {
                  account.open(Optional.empty(), NOW);
                  return account.postPoints(Posting.forAdjustment(-1, "Mug", "key"), NOW);
                }))
        .isInstanceOf(BusinessRuleException.InsufficientPointsException.class);
    assertThat(readAccount(user, FETCH_PLAN).isNew()).isTrue();

    updateAccount(user, account -> account.open(Optional.empty(), NOW));
    assertThat(readAccount(user, FETCH_PLAN).isNew()).isFalse();
  }

  @Test
  default void loadsLatestProgressInFetchPlan() {
    AccountProfile user = createUser("a");
    TaskProgress completed = StorageContractSupport.createCompletedProgress(TASK_PERIOD, NOW);
    TaskProgress later =
        new TaskProgress(
            TASK_PERIOD,
            3,
            Evidence.of(Evidence.TIME, Spans.between(NOW, NOW.plusSeconds(5))),
            PresenceHistory.NONE,
            ObservationLog.EMPTY,
            completed.completion(),
            Attempt.FIRST,
            List.of());
    saveEvents(user, new AccountEvent.ProgressUpdated(TaskProgress.empty(TASK_PERIOD)));
    saveCompletion(user, completed);
    saveEvents(
        user, new AccountEvent.ProgressUpdated(completed), new AccountEvent.ProgressUpdated(later));
    saveCompletion(
        user,
        StorageContractSupport.createCompletedProgress(
            new TaskPeriod(TASK_PERIOD.task(), TODAY.minusDays(9)), NOW));
    assertThat(updateAccount(user, Account::getSnapshot).progressByPeriod())
        .isEqualTo(Map.of(TASK_PERIOD, later));
  }

  @Test
  default void loadsMemberProgressForWholePeriodOfComposite() {
    AccountProfile user = createUser("a");
    TaskPeriod january = new TaskPeriod(TASK_PERIOD.task(), TODAY.withDayOfYear(1));
    TaskPeriod once = new TaskPeriod(TaskId.parse("watch"), LocalDate.EPOCH);
    TaskPeriod lastYear = new TaskPeriod(TASK_PERIOD.task(), TODAY.minusYears(1));
    TaskPeriod notAMember = new TaskPeriod(OTHER_TASK_PERIOD.task(), january.periodStart());
    Stream.of(january, once, lastYear, notAMember)
        .forEach(taskPeriod ->
            saveCompletion(user, StorageContractSupport.createCompletedProgress(taskPeriod, NOW)));
    Task hours = TaskFixtures.createTask(TOTAL_TIME_TASK + "of=read,watch");
    TaskCatalog catalog =
        new TaskCatalog(
            DEFAULT_ZONE,
            Stream.of(
                hours,
                TaskFixtures.createTask(DWELL_TASK),
                TaskFixtures.createTask(COVERAGE_TASK)));
    AccountFetchPlan fetchPlan =
        AccountFetchPlanner.withAllMembers(
            AccountFetchPlanner.forTask(catalog, hours.getKey(), NOW));
    assertThat(readAccount(user.user(), fetchPlan).progressByPeriod())
        .containsOnlyKeys(january, once);
  }

  @Test
  default void concurrentWritesCreateOneAccountAndLoseNoUpdate() {
    UserId user = new UserId("domain", "racer");
    ConcurrentCalls.runAll(
        8,
        i ->
            updateAccount(
                user,
                account -> account.postPoints(Posting.forAdjustment(1, "Gift", "key-" + i), NOW)));

    assertThat(readAccount(user, AccountFetchPlan.NONE).profile().balance())
        .isEqualTo(new Balance(8, 8, 8));
  }

  /**
   * No unique key protects these writes. Only the account lock prevents a second from being lost or
   * duplicated.
   */
  @Test
  default void concurrentSavesWithoutCompletionStoreEachSecondOnce() {
    AccountProfile user = createUser("a");
    Task task = TaskFixtures.createTask(DWELL_TASK + "need_seconds=3600");
    ConcurrentCalls.runAll(
        16,
        i -> {
          Evidence time =
              Evidence.of(
                  Evidence.TIME,
                  Spans.between(NOW.plusSeconds(10L * i), NOW.plusSeconds(10L * i + 15)));
          ProgressUpdate update =
              ProgressUpdate.of(task, user.getCalendar(task), TODAY, new CaseId("case"), time);
          return updateAccount(
              user,
              account -> {
                account.creditSessionTime(List.of(update), NOW);
                return i;
              });
        });
    Evidence saved =
        updateAccount(user, account -> account.getSnapshot().getProgress(task, TODAY).evidence());
    assertThat(saved.time()).isEqualTo(Spans.between(NOW, NOW.plusSeconds(165)));
    assertThat(
            fetchAllPages(request ->
                    getStorage()
                        .userHistoryRepository()
                        .findSpansByUser(user, Optional.empty(), request))
                .stream()
                .map(span -> Duration.between(span.from(), span.to()))
                .reduce(Duration.ZERO, Duration::plus))
        .hasSeconds(165);
  }

  @Test
  default void scopesEventIdsAndIdempotencyKeysToUser() {
    AccountProfile user = createUser("a");
    AccountProfile other = createUser("b");
    Event event =
        new Event(
            "事件",
            "name",
            Optional.of("subject"),
            NOW,
            new Readings(Map.of("得分", 80.0, "maxValue", 1e15, "fraction", -0.1)));
    Function<Account, Optional<Event>> findOriginal =
        account ->
            getStorage()
                .accountRepository()
                .findOriginalEvent(
                    account, new Event("事件", "other", Optional.empty(), NOW.plusSeconds(1)));
    saveEvents(user, new AccountEvent.EventReceived(event, true));
    assertThat(updateAccount(user, findOriginal)).hasValue(event);
    assertThat(updateAccount(other, findOriginal)).isEmpty();

    Function<Account, Optional<LedgerEntry>> findByKey =
        account ->
            getStorage().accountRepository().findLedgerEntryByIdempotencyKey(account, "key-1");
    saveEvents(user, StorageContractSupport.createDebitEvent(1, NOW));
    assertThat(updateAccount(user, findByKey))
        .hasValue(StorageContractSupport.createDebitEvent(1, NOW).entry());
    assertThat(updateAccount(other, findByKey)).isEmpty();
  }

  @Test
  default void deletesAllDataOfOneUserOnly() {
    Event event = new Event("event", "name", Optional.empty(), NOW);
    AccountProfile erased = createUser("erased");
    AccountProfile kept = createUser("kept");
    for (AccountProfile user : List.of(erased, kept)) {
      saveCompletion(user, StorageContractSupport.createCompletedProgress(TASK_PERIOD, NOW));
      saveEvents(
          user,
          StorageContractSupport.createTimeCreditedEvent(TASK_PERIOD, 0),
          StorageContractSupport.createDebitEvent(1, NOW));
      saveEvents(user, new AccountEvent.EventReceived(event, true));
      saveDeliveries(
          user,
          List.of(StorageContractSupport.createDelivery(user.user().iamId(), "endpoint", NOW)));
    }
    Supplier<Boolean> deleteErased =
        () -> getStorage().bulkAccountRepository().deleteByUser(erased.user());
    assertThat(getStorage().transactionRunner().write(deleteErased)).isTrue();
    assertThat(getStorage().transactionRunner().write(deleteErased)).isFalse();

    UserHistoryRepository history = getStorage().userHistoryRepository();
    PageRequest page = PageRequest.ofSize(9);
    Function<AccountProfile, List<Boolean>> hasRows =
        user ->
            runInReadTransaction(() ->
                List.of(
                    !history.findProgressByUser(user, page).items().isEmpty(),
                    !history.findCompletionsByUser(user, Optional.empty(), page).items().isEmpty(),
                    !history.findSpansByUser(user, Optional.empty(), page).items().isEmpty(),
                    !history.findLedgerEntriesByUser(user, page).items().isEmpty()));
    Function<Account, Optional<Event>> findEvent =
        account -> getStorage().accountRepository().findOriginalEvent(account, event);
    assertThat(hasRows.apply(erased)).containsOnly(false);
    assertThat(findDelivery(erased.user().iamId())).isEmpty();
    assertThat(updateAccount(erased, findEvent)).isEmpty();
    assertThat(hasRows.apply(kept)).containsOnly(true);
    assertThat(findDelivery(kept.user().iamId())).isPresent();
    assertThat(updateAccount(kept, findEvent)).isPresent();
  }
}
