package dev.baton.application.port.out;

import static dev.baton.domain.TaskFixtures.COUNT_TASK;
import static dev.baton.domain.TaskFixtures.DEFAULT_ZONE;
import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.fake.StoragePorts;
import dev.baton.application.pagination.Page;
import dev.baton.application.pagination.PageRequest;
import dev.baton.application.webhook.WebhookDelivery;
import dev.baton.application.webhook.WebhookEvent;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.TestClock;
import dev.baton.domain.account.Account;
import dev.baton.domain.account.AccountEvent;
import dev.baton.domain.account.AccountFixtures;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.AccountSnapshot;
import dev.baton.domain.account.Attempt;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.CompletionSummary;
import dev.baton.domain.account.CreditedSpan;
import dev.baton.domain.account.Observation;
import dev.baton.domain.account.ObservationLog;
import dev.baton.domain.account.TaskProgress;
import dev.baton.domain.account.UserId;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.points.Balance;
import dev.baton.domain.points.LedgerEntry;
import dev.baton.domain.points.Posting;
import dev.baton.domain.presence.PresenceCheck;
import dev.baton.domain.presence.PresenceHistory;
import dev.baton.domain.task.AccountFetchPlan;
import dev.baton.domain.task.AccountFetchPlanner;
import dev.baton.domain.task.CaseId;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.task.TaskPeriod;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Fixtures and helpers for the storage contracts. Each test begins with empty storage. */
public interface StorageContractSupport {
  Instant NOW = TestClock.START;
  LocalDate TODAY = LocalDate.parse("2026-11-03");
  CompletionSummary SUMMARY =
      new CompletionSummary(
          "课程 \"1\"",
          Duration.ofMillis(1234),
          3,
          2,
          Optional.of(List.of(new TaskKey("waived"))),
          Duration.ZERO,
          0);
  TaskPeriod TASK_PERIOD = new TaskPeriod(TaskId.parse("read"), TODAY);
  TaskPeriod OTHER_TASK_PERIOD = new TaskPeriod(TaskId.parse("quiz"), TODAY.plusDays(1));

  /** A fetch plan that covers one week of both tasks. */
  AccountFetchPlan FETCH_PLAN = createFetchPlan(DWELL_TASK, COUNT_TASK);

  StoragePorts getStorage();

  static AccountFetchPlan createFetchPlan(String... tasks) {
    List<Task> items = Stream.of(tasks).map(TaskFixtures::createTask).toList();
    return AccountFetchPlanner.forProgress(
        new TaskCatalog(DEFAULT_ZONE, items.stream()),
        items,
        NOW,
        NOW.plus(Duration.ofDays(7)),
        NOW);
  }

  default void runInWriteTransaction(Runnable work) {
    getStorage()
        .transactionRunner()
        .write(() -> {
          work.run();
          return true;
        });
  }

  default <T> T runInReadTransaction(Supplier<T> work) {
    return getStorage().transactionRunner().read(work);
  }

  default AccountProfile createUser(String name) {
    return createUser("domain", name);
  }

  default AccountProfile createUser(String tenantId, String name) {
    return updateAccount(
        new UserId(tenantId, name),
        account -> AccountFixtures.addEvents(account, new AccountEvent.Opened()).getProfile());
  }

  default AccountSnapshot readAccount(UserId user, AccountFetchPlan fetchPlan) {
    return getStorage().accountRepository().readAccount(user, _ -> fetchPlan);
  }

  default <T> T updateAccount(AccountProfile user, Function<Account, T> operation) {
    return updateAccount(user.user(), operation);
  }

  default <T> T updateAccount(UserId user, Function<Account, T> operation) {
    return getStorage()
        .accountRepository()
        .updateAccount(user, _ -> FETCH_PLAN, operation, _ -> {});
  }

  default void saveEvents(AccountProfile user, AccountEvent... events) {
    updateAccount(user, account -> AccountFixtures.addEvents(account, events));
  }

  default void saveCompletion(AccountProfile user, TaskProgress progress) {
    saveEvents(
        user,
        new AccountEvent.ProgressUpdated(progress),
        new AccountEvent.Completed(
            progress.completion().orElseThrow(),
            LocalDate.ofInstant(progress.completion().orElseThrow().at(), DEFAULT_ZONE)));
  }

  default void saveDeliveries(AccountProfile user, List<WebhookDelivery> deliveries) {
    getStorage()
        .accountRepository()
        .updateAccount(
            user.user(),
            _ -> FETCH_PLAN,
            account -> account,
            account -> getStorage().outbox().saveAll(account, deliveries));
  }

  default Optional<WebhookDelivery> findDelivery(String id) {
    return getStorage().transactionRunner().write(() -> getStorage().outbox().lockById(id));
  }

  /** Returns all items of a list, fetched with a page size of 2. */
  default <T> List<T> fetchAllPages(Function<PageRequest, Page<T>> pageLoader) {
    List<T> items = new ArrayList<>();
    Optional<String> cursor = Optional.empty();
    do {
      PageRequest request = new PageRequest(cursor, 2);
      Page<T> page = runInReadTransaction(() -> pageLoader.apply(request));
      assertThat(page.items().size()).isBetween(cursor.isPresent() ? 1 : 0, 2);
      items.addAll(page.items());
      cursor = page.nextCursor();
    } while (cursor.isPresent());
    return items;
  }

  static TaskProgress createCompletedProgress(TaskPeriod taskPeriod, Instant at) {
    Map<String, Object> settings =
        Map.of("whole", 30L, "decimal", 2.0, "flag", true, "text", "'x'");
    return new TaskProgress(
        taskPeriod,
        3,
        Evidence.of("播放", Spans.of(1, 9)),
        new PresenceHistory(
            Duration.ofSeconds(60),
            7,
            List.of(
                new PresenceCheck(9, at, at.plusSeconds(5), Optional.of(at.plusSeconds(1))),
                new PresenceCheck(70_000, at, at, Optional.empty()))),
        new ObservationLog(
            List.of(
                new Observation(at.minusSeconds(9), Evidence.of("seen", Spans.at(1))),
                new Observation(at, Evidence.of("seen", Spans.at(2)))),
            List.of(new Observation(at.minusSeconds(60), Evidence.of("seen", Spans.at(3))))),
        Optional.of(
            new Completion(
                taskPeriod,
                1,
                at,
                at.minusSeconds(9),
                Optional.of(at.minusSeconds(1)),
                10,
                "dwell",
                settings,
                Optional.of("理由"),
                SUMMARY,
                Optional.empty(),
                Optional.empty(),
                Optional.empty())),
        Attempt.FIRST,
        List.of());
  }

  static AccountEvent.TimeCredited createTimeCreditedEvent(TaskPeriod taskPeriod, int second) {
    Instant from = NOW.plusSeconds(second);
    return new AccountEvent.TimeCredited(
        new CreditedSpan(taskPeriod, new CaseId("案例 <1>"), from, from.plusMillis(1)));
  }

  static AccountEvent.PointsChanged createDebitEvent(long number, Instant at) {
    return new AccountEvent.PointsChanged(
        new LedgerEntry(
            Posting.forAdjustment(-number, "理由", "key-" + number),
            at,
            new Balance(5, Posting.MAX_AMOUNT, number)));
  }

  static AccountEvent.PointsChanged createAwardEvent(TaskId task, long number, Instant at) {
    return new AccountEvent.PointsChanged(
        new LedgerEntry(
            new Posting(1, "why", Optional.of(task), Optional.empty(), Optional.empty()),
            at,
            new Balance(1, 1, number)));
  }

  /**
   * Creates a delivery. The parity of the hash code of {@code id} selects the type of its webhook
   * event.
   */
  static WebhookDelivery createDelivery(String id, String endpointId, Instant at) {
    UserId user = new UserId("domain", "用户");
    WebhookEvent webhookEvent =
        id.hashCode() % 2 == 0
            ? new WebhookEvent.TaskCompleted(
                user,
                at,
                at.minusSeconds(9),
                TASK_PERIOD,
                1,
                7,
                Optional.of("理由"),
                SUMMARY,
                Optional.empty())
            : new WebhookEvent.PointsChanged(
                user, at, -5, "理由", Optional.empty(), Optional.of(1L), new Balance(1, 6, 2));
    return new WebhookDelivery(id, endpointId, webhookEvent, 0, Optional.of(at), Optional.empty());
  }
}
