package dev.baton.application.port.out;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.ConcurrentCalls;
import dev.baton.application.model.ProgressFilter;
import dev.baton.application.model.ReportFilter;
import dev.baton.application.model.ReportRow;
import dev.baton.application.pagination.PageRequest;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.account.AccountEvent;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.Attempt;
import dev.baton.domain.account.ObservationLog;
import dev.baton.domain.account.TaskProgress;
import dev.baton.domain.account.UserId;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.presence.PresenceCheck;
import dev.baton.domain.presence.PresenceHistory;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskPeriod;
import dev.baton.domain.time.TimeWindow;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

public interface ReportRepositoryContract extends StorageContractSupport {
  @Test
  default void paginatesFilteredRecordsOfAllUsersOldestFirst() {
    for (int second : List.of(3, 1, 0, 4, 2)) {
      AccountProfile user = createUser("user" + second);
      Instant at = NOW.plusSeconds(second);
      TaskPeriod taskPeriod = second == 2 ? OTHER_TASK_PERIOD : TASK_PERIOD;
      saveCompletion(user, StorageContractSupport.createCompletedProgress(taskPeriod, at));
      saveEvents(
          user,
          StorageContractSupport.createTimeCreditedEvent(taskPeriod, second),
          StorageContractSupport.createAwardEvent(taskPeriod.task(), 1, at));
    }
    AccountProfile otherTenantUser = createUser("other", "foreign");
    saveCompletion(
        otherTenantUser,
        StorageContractSupport.createCompletedProgress(TASK_PERIOD, NOW.plusSeconds(2)));
    saveEvents(
        otherTenantUser,
        StorageContractSupport.createTimeCreditedEvent(TASK_PERIOD, 2),
        StorageContractSupport.createAwardEvent(TASK_PERIOD.task(), 1, NOW.plusSeconds(2)));

    assertThat(findUserIdsPerReport(Optional.empty()))
        .containsOnly(List.of("user1", "user2", "user3"));
    assertThat(findUserIdsPerReport(Optional.of(TASK_PERIOD.task())))
        .containsOnly(List.of("user1", "user3"));
  }

  @Test
  default void countsAllConcurrentCompletionsOnTheirDay() {
    saveCompletion(
        createUser("early"),
        StorageContractSupport.createCompletedProgress(TASK_PERIOD, NOW.minus(Duration.ofDays(1))));
    // The ids differ by 16, so storage may count them in the same row.
    List<AccountProfile> users =
        IntStream.range(0, 4).mapToObj(i -> createUser(Character.toString('0' + 16 * i))).toList();
    ConcurrentCalls.runAll(
        8,
        i -> {
          saveCompletion(
              users.get(i / 2),
              StorageContractSupport.createCompletedProgress(
                  new TaskPeriod(TASK_PERIOD.task(), TODAY.plusDays(i)), NOW));
          return i;
        });
    assertThat(
            runInReadTransaction(() ->
                getStorage()
                    .reportRepository()
                    .countCompletionsPerDay(TASK_PERIOD.task(), Optional.empty(), TODAY)))
        .isEqualTo(Map.of(TODAY, 8L));
  }

  @Test
  default void keepsAndDeletesDailyCountsPerTenant() {
    saveCompletion(
        createUser("a", "x"), StorageContractSupport.createCompletedProgress(TASK_PERIOD, NOW));
    saveCompletion(
        createUser("b", "x"), StorageContractSupport.createCompletedProgress(TASK_PERIOD, NOW));
    Function<Optional<String>, Long> countToday =
        tenantId ->
            runInReadTransaction(() ->
                    getStorage()
                        .reportRepository()
                        .countCompletionsPerDay(TASK_PERIOD.task(), tenantId, TODAY))
                .get(TODAY);

    assertThat(Stream.of(Optional.<String>empty(), Optional.of("a")).map(countToday))
        .containsExactly(2L, 1L);
    runInWriteTransaction(
        () -> getStorage().bulkAccountRepository().deleteDailyCountsByTenant("a"));
    assertThat(Stream.of(Optional.<String>empty(), Optional.of("a")).map(countToday))
        .containsExactly(1L, null);
  }

  @Test
  default void paginatesUsersByTenantAndId() {
    List<String> userIds = List.of("a/x", "a/y", "a/z", "b/w", "c/x");
    for (int i : List.of(3, 0, 4, 2, 1)) {
      String[] ids = userIds.get(i).split("/", -1);
      createUser(ids[0], ids[1]);
    }
    Function<Optional<String>, List<String>> listUserIds =
        tenantId ->
            fetchAllPages(request ->
                getStorage()
                    .reportRepository()
                    .findProfiles(tenantId, request)
                    .map(row -> row.user().tenantId() + "/" + row.user().iamId()));
    assertThat(listUserIds.apply(Optional.empty())).isEqualTo(userIds);
    assertThat(listUserIds.apply(Optional.of("a"))).isEqualTo(userIds.subList(0, 3));
    assertThat(
            TaskFixtures.assertInvalid(() ->
                    runInReadTransaction(() ->
                        getStorage()
                            .reportRepository()
                            .findProfiles(
                                Optional.empty(), new PageRequest(Optional.of("AAAA"), 1))))
                .field())
        .isEqualTo("cursor");
  }

  @Test
  default void paginatesUsersWithOneIdAcrossTenants() {
    for (String userId : List.of("e/x", "a/w", "a/x", "b/y", "c/x", "c/y", "d/x", "f/w")) {
      String[] ids = userId.split("/", -1);
      createUser(ids[0], ids[1]);
    }
    Function<Optional<String>, List<String>> listTenantIds =
        tenantId ->
            fetchAllPages(request ->
                getStorage()
                    .reportRepository()
                    .findProfilesByIamId("x", tenantId, request)
                    .map(row -> row.user().tenantId()));
    assertThat(listTenantIds.apply(Optional.empty())).containsExactly("a", "c", "d", "e");
    assertThat(listTenantIds.apply(Optional.of("c"))).containsExactly("c");
    assertThat(listTenantIds.apply(Optional.of("b"))).isEmpty();
  }

  @Test
  default void paginatesAndFiltersProgress() {
    TaskPeriod tomorrow = new TaskPeriod(TASK_PERIOD.task(), TODAY.plusDays(1));
    for (String name : List.of("a", "b", "c")) {
      AccountProfile user = createUser(name);
      saveEvents(
          user,
          new AccountEvent.ProgressUpdated(TaskProgress.empty(tomorrow)),
          new AccountEvent.ProgressUpdated(TaskProgress.empty(OTHER_TASK_PERIOD)));
      saveCompletion(user, StorageContractSupport.createCompletedProgress(TASK_PERIOD, NOW));
    }
    assertThat(findProgressLabels(TASK_PERIOD.task(), null, null, null))
        .containsExactly("a3", "b3", "c3", "a4", "b4", "c4");
    assertThat(findProgressLabels(TASK_PERIOD.task(), TODAY, null, "domain"))
        .containsExactly("a3", "b3", "c3");
    assertThat(findProgressLabels(TASK_PERIOD.task(), null, false, null))
        .containsExactly("a4", "b4", "c4");
    assertThat(findProgressLabels(null, null, true, null)).containsExactly("a3", "b3", "c3");
    assertThat(findProgressLabels(null, null, null, null)).hasSize(9);
    assertThat(findProgressLabels(TASK_PERIOD.task(), null, null, "other")).isEmpty();
  }

  @Test
  default void ordersProgressByTaskAndPeriod() {
    for (String name : List.of("a", "b", "c")) {
      saveEvents(
          createUser(name),
          new AccountEvent.ProgressUpdated(TaskProgress.empty(TASK_PERIOD)),
          new AccountEvent.ProgressUpdated(TaskProgress.empty(OTHER_TASK_PERIOD)));
    }
    assertThat(
            Stream.of(null, "domain")
                .map(tenantId -> findProgressLabels(null, null, null, tenantId)))
        .containsOnly(List.of("a4", "b4", "c4", "a3", "b3", "c3"));
  }

  @Test
  default void listsAskedPresenceChecksOfLatestSave() {
    AccountProfile user = createUser("a");
    saveChecks(
        user, TASK_PERIOD, createCheck(1, NOW.plusSeconds(2)), createCheck(2, TimeWindow.NEVER));
    saveChecks(createUser("other", "b"), OTHER_TASK_PERIOD, createCheck(9, NOW.plusSeconds(1)));
    assertThat(findCheckLabels(TimeWindow.ALWAYS, null, null)).containsExactly("b9", "a1");

    saveChecks(user, TASK_PERIOD, createCheck(1, NOW), createCheck(2, NOW.plusSeconds(3)));
    assertThat(findCheckLabels(TimeWindow.ALWAYS, null, null)).containsExactly("a1", "b9", "a2");
    assertThat(findCheckLabels(new TimeWindow(NOW.plusSeconds(1), NOW.plusSeconds(3)), null, null))
        .containsExactly("b9");
    assertThat(findCheckLabels(TimeWindow.ALWAYS, TASK_PERIOD.task(), null))
        .containsExactly("a1", "a2");
    assertThat(findCheckLabels(TimeWindow.ALWAYS, null, "other")).containsExactly("b9");
    assertThat(findCheckLabels(TimeWindow.ALWAYS, TASK_PERIOD.task(), "other")).isEmpty();

    saveChecks(user, TASK_PERIOD);
    assertThat(findCheckLabels(TimeWindow.ALWAYS, null, null)).containsExactly("b9");
  }

  @Test
  default void omitsErasedAndPrunedPresenceChecks() {
    saveChecks(createUser("erased"), OTHER_TASK_PERIOD, createCheck(1, NOW));
    saveChecks(createUser("retained"), OTHER_TASK_PERIOD, createCheck(1, NOW));
    saveChecks(createUser("pruned"), TASK_PERIOD, createCheck(1, NOW));
    saveCompletion(
        createUser("completed"), StorageContractSupport.createCompletedProgress(TASK_PERIOD, NOW));

    runInWriteTransaction(
        () -> getStorage().bulkAccountRepository().deleteByUser(new UserId("domain", "erased")));
    runInWriteTransaction(() ->
        getStorage()
            .retentionRepository()
            .prunePeriodsBefore(TASK_PERIOD.task(), TODAY.plusDays(1)));

    assertThat(findCheckLabels(TimeWindow.ALWAYS, null, null)).containsExactly("retained1");
  }

  private static PresenceCheck createCheck(long dueAtMs, Instant askedAt) {
    return new PresenceCheck(dueAtMs, askedAt, askedAt, Optional.empty());
  }

  private void saveChecks(AccountProfile user, TaskPeriod taskPeriod, PresenceCheck... checks) {
    saveEvents(
        user,
        new AccountEvent.ProgressUpdated(
            new TaskProgress(
                taskPeriod,
                0,
                Evidence.NONE,
                new PresenceHistory(Duration.ofMinutes(1), 0, List.of(checks)),
                ObservationLog.EMPTY,
                Optional.empty(),
                Attempt.FIRST,
                List.of())));
  }

  private List<String> findCheckLabels(TimeWindow window, TaskId task, String tenantId) {
    ReportFilter<TaskId> filter =
        new ReportFilter<>(
            window.opensAt(),
            window.closesAt(),
            Optional.ofNullable(task),
            Optional.ofNullable(tenantId));
    return fetchAllPages(request ->
        getStorage()
            .reportRepository()
            .findPresenceChecks(filter, request)
            .map(ref -> ref.progress().profile().user().iamId() + ref.dueAtMs()));
  }

  @Test
  default void countsUsersWithUncompletedEvidenceOfOneVersion() {
    TaskProgress completed = StorageContractSupport.createCompletedProgress(TASK_PERIOD, NOW);
    TaskProgress begun =
        new TaskProgress(
            TASK_PERIOD,
            0,
            completed.evidence(),
            completed.presenceHistory(),
            ObservationLog.EMPTY,
            Optional.empty(),
            Attempt.FIRST,
            List.of());
    saveCompletion(createUser("completed"), completed);
    saveEvents(createUser("begun"), new AccountEvent.ProgressUpdated(begun));
    saveEvents(
        createUser("empty"), new AccountEvent.ProgressUpdated(TaskProgress.empty(TASK_PERIOD)));
    ReportRepository reports = getStorage().reportRepository();

    assertThat(
            runInReadTransaction(() ->
                List.of(
                    reports.countUsersInProgress(TASK_PERIOD, 0),
                    reports.countUsersInProgress(TASK_PERIOD, completed.evidenceVersion()),
                    reports.countUsersInProgress(
                        new TaskPeriod(TASK_PERIOD.task(), TODAY.plusDays(1)), 0))))
        .containsExactly(1L, 0L, 0L);
  }

  private List<String> findProgressLabels(
      TaskId task, LocalDate period, Boolean completed, String tenantId) {
    ProgressFilter<TaskId> progressFilter =
        new ProgressFilter<>(
            Optional.ofNullable(task),
            Optional.ofNullable(period),
            Optional.ofNullable(completed),
            Optional.empty(),
            Optional.ofNullable(tenantId));
    return fetchAllPages(request ->
        getStorage()
            .reportRepository()
            .findProgress(progressFilter, NOW, request)
            .map(row ->
                row.profile().user().iamId()
                    + row.taskProgress().taskPeriod().periodStart().getDayOfMonth()));
  }

  private Stream<List<String>> findUserIdsPerReport(Optional<TaskId> task) {
    ReportRepository reportRepository = getStorage().reportRepository();
    ReportFilter<TaskId> filter =
        new ReportFilter<>(NOW.plusSeconds(1), NOW.plusSeconds(4), task, Optional.of("domain"));
    return Stream.of(
            fetchAllPages(request ->
                reportRepository
                    .findCompletions(filter, Optional.empty(), request)
                    .map(ReportRow::user)),
            fetchAllPages(
                request -> reportRepository.findSpans(filter, request).map(ReportRow::user)),
            fetchAllPages(request ->
                reportRepository.findLedgerEntries(filter, request).map(ReportRow::user)))
        .map(users -> users.stream().map(UserId::iamId).toList());
  }
}
