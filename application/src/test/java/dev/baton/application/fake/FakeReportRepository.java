package dev.baton.application.fake;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.baton.application.model.CompletionId;
import dev.baton.application.model.ProgressFilter;
import dev.baton.application.model.ReportFilter;
import dev.baton.application.model.ReportRow;
import dev.baton.application.model.StoredCompletion;
import dev.baton.application.model.UserEditState;
import dev.baton.application.pagination.Page;
import dev.baton.application.pagination.PageRequest;
import dev.baton.application.port.out.ReportRepository;
import dev.baton.application.port.out.UserHistoryRepository;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.CreditedSpan;
import dev.baton.domain.account.TaskProgress;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.points.LedgerEntry;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskPeriod;
import dev.baton.domain.time.TimeWindow;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

record FakeReportRepository(InMemoryDatabase database)
    implements UserHistoryRepository, ReportRepository {
  @Override
  public Page<TaskProgress> findProgressByUser(AccountProfile profile, PageRequest request) {
    return paginateReversed(database.streamByOwner(profile, TaskProgress.class), request);
  }

  @Override
  public Page<CreditedSpan> findSpansByUser(
      AccountProfile profile, Optional<TaskPeriod> taskPeriod, PageRequest request) {
    return paginateReversed(
        database
            .streamByOwner(profile, CreditedSpan.class)
            .filter(span -> taskPeriod.map(span.taskPeriod()::equals).orElse(true))
            .sorted(comparing(CreditedSpan::from)),
        request);
  }

  @Override
  public Page<StoredCompletion> findCompletionsByUser(
      AccountProfile profile, Optional<TaskId> task, PageRequest request) {
    return paginateReversed(streamCompletions(profile, task), request);
  }

  @Override
  public Page<StoredCompletion> findUnrevokedCompletionsByUser(
      AccountProfile profile, Optional<TaskId> task, PageRequest request) {
    return paginateReversed(
        streamCompletions(profile, task).filter(item -> item.completion().revocation().isEmpty()),
        request);
  }

  private Stream<StoredCompletion> streamCompletions(
      AccountProfile profile, Optional<TaskId> task) {
    return database
        .streamStoredCompletions(profile.id())
        .filter(item -> task.map(item.completion().taskPeriod().task()::equals).orElse(true))
        .sorted(comparing(item -> item.completion().at()));
  }

  @Override
  public Optional<Completion> findCompletionById(CompletionId id) {
    return database
        .streamStoredCompletions(id.accountId())
        .filter(item -> item.id().equals(id))
        .map(StoredCompletion::completion)
        .findFirst();
  }

  @Override
  public Page<LedgerEntry> findLedgerEntriesByUser(AccountProfile profile, PageRequest request) {
    return paginateReversed(database.streamByOwner(profile, LedgerEntry.class), request);
  }

  @Override
  public Optional<LedgerEntry> findLedgerEntryByIdempotencyKey(
      AccountProfile profile, String idempotencyKey) {
    return database
        .streamByOwner(profile, LedgerEntry.class)
        .filter(entry -> entry.posting().idempotencyKey().equals(Optional.of(idempotencyKey)))
        .findFirst();
  }

  @Override
  public Page<ReportRow<Completion>> findCompletions(
      ReportFilter<TaskId> filter, Optional<TimeWindow> earnedWindow, PageRequest request) {
    Stream<ReportRow<Completion>> rows =
        findReportRows(
            Completion.class,
            Completion::at,
            item -> Optional.of(item.taskPeriod().task()),
            filter,
            PageRequest.ofSize(100_000))
            .items()
            .stream();
    return paginate(
        earnedWindow
            .map(window ->
                rows.filter(row -> window.contains(row.item().earnedAt()))
                    .sorted(comparing(row -> row.item().earnedAt())))
            .orElse(rows)
            .toList(),
        request);
  }

  @Override
  public long countUsersWithProgress(List<TaskPeriod> firstPeriods) {
    return firstPeriods.stream()
        .flatMap(start -> scanProgress(start, Optional.empty(), Integer.MAX_VALUE).stream())
        .map(ScannedProgress::owner)
        .distinct()
        .count();
  }

  @Override
  public long countUsersInProgress(TaskPeriod start, int evidenceVersion) {
    return database
        .streamAll(AccountProfile.class)
        .filter(profile ->
            database
                .streamByOwner(profile, TaskProgress.class)
                .anyMatch(progress ->
                    progress.taskPeriod().task().equals(start.task())
                        && !progress.taskPeriod().periodStart().isBefore(start.periodStart())
                        && progress.evidenceVersion() == evidenceVersion
                        && !progress.isDone()
                        && !progress.evidence().isEmpty()))
        .count();
  }

  @Override
  public List<ScannedProgress> scanProgress(TaskPeriod start, Optional<String> cursor, int limit) {
    return database
        .streamAll(AccountProfile.class)
        .flatMap(profile ->
            database
                .streamByOwner(profile, TaskProgress.class)
                .map(TaskProgress::taskPeriod)
                .filter(taskPeriod ->
                    taskPeriod.task().equals(start.task())
                        && !taskPeriod.periodStart().isBefore(start.periodStart()))
                .map(taskPeriod ->
                    new ScannedProgress(
                        UserEditState.of(profile),
                        List.of(
                                taskPeriod.periodStart(),
                                profile.user().tenantId(),
                                profile.user().iamId())
                            .toString())))
        .filter(taskProgress -> taskProgress.cursor().compareTo(cursor.orElse("")) > 0)
        .sorted(comparing(ScannedProgress::cursor))
        .limit(limit)
        .toList();
  }

  @Override
  public Page<ReportRow<CreditedSpan>> findSpans(ReportFilter<TaskId> filter, PageRequest request) {
    return findReportRows(
        CreditedSpan.class,
        CreditedSpan::from,
        item -> Optional.of(item.taskPeriod().task()),
        filter,
        request);
  }

  @Override
  public Page<ReportRow<LedgerEntry>> findLedgerEntries(
      ReportFilter<TaskId> filter, PageRequest request) {
    return findReportRows(
        LedgerEntry.class, LedgerEntry::at, item -> item.posting().task(), filter, request);
  }

  @Override
  public Page<AccountProfile> findProfiles(Optional<String> tenantId, PageRequest request) {
    return paginate(streamProfilesByTenant(tenantId).toList(), request);
  }

  @Override
  public Page<AccountProfile> findProfilesByIamId(
      String iamId, Optional<String> tenantId, PageRequest request) {
    return paginate(
        streamProfilesByTenant(tenantId)
            .filter(profile -> profile.user().iamId().equals(iamId))
            .toList(),
        request);
  }

  @Override
  public Page<UserTaskProgress> findProgress(
      ProgressFilter<TaskId> progressFilter, Instant now, PageRequest request) {
    return paginate(
        streamProfilesByTenant(progressFilter.tenantId())
            .flatMap(profile ->
                database
                    .streamByOwner(profile, TaskProgress.class)
                    .map(taskProgress -> new UserTaskProgress(profile, taskProgress)))
            .filter(item ->
                progressFilter
                    .task()
                    .map(item.taskProgress().taskPeriod().task()::equals)
                    .orElse(true))
            .filter(item ->
                progressFilter
                    .periodStart()
                    .map(item.taskProgress().taskPeriod().periodStart()::equals)
                    .orElse(true))
            .filter(item ->
                progressFilter.matchesState(
                    item.taskProgress().isDone()
                        && !item.taskProgress().attempt().isRenewalDue(now),
                    item.taskProgress().findValidUntil()))
            .sorted(
                comparing((UserTaskProgress item) ->
                        item.taskProgress().taskPeriod().task().serialize())
                    .thenComparing(item -> item.taskProgress().taskPeriod().periodStart()))
            .toList(),
        request);
  }

  @Override
  public Page<PresenceCheckRef> findPresenceChecks(
      ReportFilter<TaskId> filter, PageRequest request) {
    ProgressFilter<TaskId> progressFilter =
        new ProgressFilter<>(
            filter.task(), Optional.empty(), Optional.empty(), Optional.empty(), filter.tenantId());
    return paginate(
        findProgress(progressFilter, Instant.EPOCH, PageRequest.ofSize(100_000)).items().stream()
            .flatMap(row ->
                row.taskProgress()
                    .streamAttempts()
                    .map(attempt ->
                        new UserTaskProgress(row.profile(), attempt.withPastAttempts(List.of()))))
            .flatMap(row ->
                row.taskProgress().presenceHistory().listAsked().stream()
                    .map(check ->
                        Map.entry(check.askedAt(), new PresenceCheckRef(row, check.dueAtMs()))))
            .filter(entry -> filter.getWindow().contains(entry.getKey()))
            .sorted(Map.Entry.comparingByKey())
            .map(Map.Entry::getValue)
            .toList(),
        request);
  }

  @Override
  public Map<Long, Spans> findTimeByAccount(List<AccountProfile> accounts, TimeWindow window) {
    Map<Long, Spans> time = new HashMap<>();
    accounts.forEach(profile ->
        database
            .streamByOwner(profile, CreditedSpan.class)
            .map(span -> Spans.between(span.from(), span.to()).intersection(window.toSpans()))
            .filter(spans -> !spans.isEmpty())
            .forEach(spans -> time.merge(profile.id(), spans, Spans::union)));
    return time;
  }

  @Override
  public Map<Long, List<Completion>> findImportsByAccount(
      List<AccountProfile> accounts, TimeWindow window) {
    Map<Long, List<Completion>> imports = new HashMap<>();
    accounts.forEach(profile ->
        database
            .streamByOwner(profile, Completion.class)
            .filter(completion ->
                completion.imported().isPresent() && window.contains(completion.earnedAt()))
            .forEach(completion ->
                imports.computeIfAbsent(profile.id(), _ -> new ArrayList<>()).add(completion)));
    return imports;
  }

  private Stream<AccountProfile> streamProfilesByTenant(Optional<String> tenantId) {
    return database
        .streamAll(AccountProfile.class)
        .filter(item -> tenantId.map(item.user().tenantId()::equals).orElse(true))
        .sorted(
            Comparator.<AccountProfile, String>comparing(item -> item.user().tenantId())
                .thenComparing(item -> item.user().iamId()));
  }

  @Override
  public Map<LocalDate, Long> countCompletionsPerDay(
      TaskId task, Optional<String> tenantId, LocalDate start) {
    return database
        .streamAll(FakeAccountRepository.CountedCompletion.class)
        .filter(counted -> counted.task().equals(task) && !counted.day().isBefore(start))
        .filter(counted -> tenantId.map(counted.tenantId()::equals).orElse(true))
        .collect(groupingBy(FakeAccountRepository.CountedCompletion::day, counting()));
  }

  static <T> Page<T> paginateReversed(Stream<T> items, PageRequest request) {
    List<T> list = new ArrayList<>(items.toList());
    Collections.reverse(list);
    return paginate(list, request);
  }

  private <T> Page<ReportRow<T>> findReportRows(
      Class<T> type,
      Function<T, Instant> date,
      Function<T, Optional<TaskId>> task,
      ReportFilter<TaskId> filter,
      PageRequest request) {
    return paginate(
        database
            .streamReportRows(type)
            .filter(row -> filter.tenantId().map(row.user().tenantId()::equals).orElse(true))
            .filter(row -> filter.getWindow().contains(date.apply(row.item())))
            .filter(row -> filter.task().isEmpty() || filter.task().equals(task.apply(row.item())))
            .sorted(comparing(row -> date.apply(row.item())))
            .toList(),
        request);
  }

  private static <T> Page<T> paginate(List<T> rows, PageRequest request) {
    if (!request.cursor().orElse("0").matches("\\d{1,6}")) {
      throw PageRequest.createInvalidCursorException();
    }
    int from = request.cursor().map(Integer::parseInt).orElse(0);
    return Page.fromFetched(
        rows.subList(from, rows.size()), request, last -> "" + (from + request.limit()));
  }
}
