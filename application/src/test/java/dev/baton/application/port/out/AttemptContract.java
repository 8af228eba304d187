package dev.baton.application.port.out;

import static dev.baton.domain.TaskFixtures.CHECK_IN_TASK;
import static dev.baton.domain.TaskFixtures.DEFAULT_ZONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.ConcurrentCalls;
import dev.baton.application.model.ProgressFilter;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.account.Account;
import dev.baton.domain.account.AccountEvent;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.AccountSnapshot;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.CreditedSpan;
import dev.baton.domain.account.Import;
import dev.baton.domain.account.ImportedCompletion;
import dev.baton.domain.account.RevocationRequest;
import dev.baton.domain.account.TaskProgress;
import dev.baton.domain.account.UserId;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.task.AccountFetchPlanner;
import dev.baton.domain.task.CaseId;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.time.TimeWindow;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Attempts, revocations, imports and budgets, as the domain's own operations store them. */
public interface AttemptContract extends StorageContractSupport {
  UserId LEARNER = new UserId("domain", "learner");
  TaskKey HELLO = new TaskKey("hello");

  @Test
  default void storesEveryAttemptAndListsOnlyCurrentOne() {
    TaskCatalog catalog = createCatalog("period=ONCE valid_for_days=10 renew_before_days=2");
    Instant renewedAt = NOW.plus(Duration.ofDays(9));
    checkIn(catalog, LEARNER, NOW);
    assertThat(findProgressAt(Optional.of(true), Optional.empty(), NOW)).hasSize(1);
    assertThat(findProgressAt(Optional.of(true), Optional.empty(), renewedAt)).isEmpty();

    checkIn(catalog, LEARNER, renewedAt);
    updateWith(
        catalog,
        LEARNER,
        account ->
            account.importCompletion(
                new ImportedCompletion(
                    HELLO,
                    NOW.minus(Duration.ofDays(99)),
                    new Import("旧 LMS", Duration.ofMinutes(5))),
                renewedAt));
    AccountSnapshot saved = revoke(catalog, LEARNER, renewedAt.plusSeconds(1), 2);

    List<TaskProgress> expected = List.copyOf(saved.progressByPeriod().values());
    assertThat(expected.getFirst().streamAttempts()).hasSize(4);
    assertThat(readAccount(LEARNER, saved.fetchPlan()).progressByPeriod())
        .isEqualTo(saved.progressByPeriod());
    assertThat(
            fetchAllPages(request ->
                getStorage().userHistoryRepository().findProgressByUser(saved.profile(), request)))
        .isEqualTo(expected);
    assertThat(
            findProgressAt(
                Optional.of(false),
                Optional.of(new TimeWindow(renewedAt, NOW.plus(Duration.ofDays(11)))),
                renewedAt))
        .isEqualTo(expected);
    assertThat(
            findProgressAt(
                Optional.empty(), Optional.of(new TimeWindow(NOW, renewedAt)), renewedAt))
        .isEmpty();
    assertThat(saved.profile().balance().points()).isEqualTo(2);
    assertThat(
            runInReadTransaction(() ->
                    getStorage()
                        .reportRepository()
                        .countCompletionsPerDay(
                            new TaskId(HELLO, 1), Optional.empty(), LocalDate.EPOCH))
                .values()
                .stream()
                .mapToLong(count -> count)
                .sum())
        .isOne();
    assertThat(
            runInReadTransaction(() ->
                    getStorage()
                        .reportRepository()
                        .findImportsByAccount(List.of(saved.profile()), TimeWindow.ALWAYS))
                .get(saved.profile().id()))
        .extracting(Completion::attempt)
        .containsExactly(3);
    assertThat(
            runInReadTransaction(() ->
                getStorage()
                    .reportRepository()
                    .findImportsByAccount(
                        List.of(saved.profile()), new TimeWindow(NOW, renewedAt))))
        .isEmpty();
  }

  @Test
  default void concurrentUsersSpendExactlyTheBudgetIncludingEarlierCompletions() {
    checkIn(createCatalog(""), LEARNER, NOW);
    TaskCatalog catalog = createCatalog("max_completions_total=8");

    List<Boolean> paid =
        ConcurrentCalls.runAll(
            30, index -> tryCheckIn(catalog, new UserId("domain", "user" + index)));

    assertThat(Collections.frequency(paid, true)).isEqualTo(7);
    revoke(catalog, LEARNER, NOW.plusSeconds(1), 1);
    assertThat(tryCheckIn(catalog, new UserId("domain", "late"))).isTrue();
    assertThat(tryCheckIn(catalog, new UserId("domain", "too late"))).isFalse();
  }

  @Test
  default void findsUnionOfEachAccountsTimeWithinWindow() {
    AccountProfile first = createUser("first");
    AccountProfile second = createUser("second");
    CaseId caseId = new CaseId("case");
    saveEvents(
        first,
        new AccountEvent.TimeCredited(
            new CreditedSpan(TASK_PERIOD, caseId, NOW.minusSeconds(5), NOW.plusSeconds(5))),
        new AccountEvent.TimeCredited(
            new CreditedSpan(OTHER_TASK_PERIOD, caseId, NOW.plusSeconds(3), NOW.plusSeconds(20))));
    saveEvents(second, StorageContractSupport.createTimeCreditedEvent(TASK_PERIOD, 10));
    TimeWindow window = new TimeWindow(NOW, NOW.plusSeconds(10));

    assertThat(
            runInReadTransaction(() ->
                getStorage().reportRepository().findTimeByAccount(List.of(first, second), window)))
        .isEqualTo(Map.of(first.id(), window.toSpans()));
  }

  private static TaskCatalog createCatalog(String extraFields) {
    return new TaskCatalog(
        DEFAULT_ZONE, Stream.of(TaskFixtures.createTask(CHECK_IN_TASK + extraFields)));
  }

  private boolean tryCheckIn(TaskCatalog catalog, UserId user) {
    try {
      return checkIn(catalog, user, NOW).profile().balance().points() > 0;
    } catch (BusinessRuleException.BudgetSpentException _) {
      return false;
    }
  }

  private AccountSnapshot checkIn(TaskCatalog catalog, UserId user, Instant now) {
    return updateWith(
        catalog, user, account -> account.recordCheckIn(HELLO, Optional.empty(), now));
  }

  private AccountSnapshot revoke(TaskCatalog catalog, UserId user, Instant now, int attempt) {
    RevocationRequest request =
        new RevocationRequest(HELLO, "理由", Optional.of(now), Optional.of(attempt));
    return updateWith(
        catalog,
        user,
        account ->
            account.revokeCompletion(
                request,
                completion ->
                    getStorage().accountRepository().findUnreversedAwards(account, completion),
                now));
  }

  private AccountSnapshot updateWith(
      TaskCatalog catalog, UserId user, Consumer<Account> operation) {
    return getStorage()
        .accountRepository()
        .updateAccount(
            user,
            _ -> AccountFetchPlanner.forRevocation(catalog, catalog.getTask(HELLO)),
            account -> {
              operation.accept(account);
              return account.getSnapshot();
            },
            _ -> {});
  }

  private List<TaskProgress> findProgressAt(
      Optional<Boolean> completed, Optional<TimeWindow> expiryWindow, Instant now) {
    ProgressFilter<TaskId> filter =
        new ProgressFilter<>(
            Optional.of(new TaskId(HELLO, 1)),
            Optional.empty(),
            completed,
            expiryWindow,
            Optional.empty());
    return fetchAllPages(request ->
        getStorage()
            .reportRepository()
            .findProgress(filter, now, request)
            .map(ReportRepository.UserTaskProgress::taskProgress));
  }
}
