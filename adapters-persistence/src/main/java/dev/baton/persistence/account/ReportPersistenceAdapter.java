package dev.baton.persistence.account;

import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.baton.application.model.ProgressFilter;
import dev.baton.application.model.ReportFilter;
import dev.baton.application.model.ReportRow;
import dev.baton.application.pagination.Page;
import dev.baton.application.pagination.PageRequest;
import dev.baton.application.port.out.ReportRepository;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.CreditedSpan;
import dev.baton.domain.account.UserId;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.points.LedgerEntry;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskPeriod;
import dev.baton.domain.time.TimeWindow;
import dev.baton.persistence.common.KeysetCursor;
import dev.baton.persistence.common.KeysetQuery;
import dev.baton.persistence.common.StoredEvidence;
import jakarta.persistence.EntityManager;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.stereotype.Component;

@Component
class ReportPersistenceAdapter implements ReportRepository {
  private static final String SELECT_CHECKS =
      """
      select r.timestamp, r.id, r.dueAtMs, s, c, a from PresenceCheckEntity r
      left join TaskProgressEntity s on s.accountId = r.accountId and s.periodStart = r.periodStart and s.taskKey = r.taskKey
      and s.attempt = r.attempt
      """
          + UserListQueries.JOIN_COMPLETION_AND_ACCOUNT;

  private final EntityManager entityManager;
  private final DailyCountStore dailyCounts;
  private final UserListQueries userListQueries;
  private final TaskProgressJpaRepository progressRepository;
  private final CreditedSpanJpaRepository spanRepository;
  private final CompletionJpaRepository completionRepository;

  ReportPersistenceAdapter(
      EntityManager entityManager,
      DailyCountStore dailyCounts,
      UserListQueries userListQueries,
      TaskProgressJpaRepository progressRepository,
      CreditedSpanJpaRepository spanRepository,
      CompletionJpaRepository completionRepository) {
    this.spanRepository = spanRepository;
    this.completionRepository = completionRepository;
    this.progressRepository = progressRepository;
    this.entityManager = entityManager;
    this.dailyCounts = dailyCounts;
    this.userListQueries = userListQueries;
  }

  @Override
  public Page<ReportRow<Completion>> findCompletions(
      ReportFilter<TaskId> filter, Optional<TimeWindow> earnedWindow, PageRequest request) {
    return findRows(
        CompletionEntity.class, CompletionEntity::toCompletion, filter, earnedWindow, request);
  }

  @Override
  public Page<ReportRow<CreditedSpan>> findSpans(ReportFilter<TaskId> filter, PageRequest request) {
    return findRows(
        CreditedSpanEntity.class,
        CreditedSpanEntity::toCreditedSpan,
        filter,
        Optional.empty(),
        request);
  }

  @Override
  public Page<ReportRow<LedgerEntry>> findLedgerEntries(
      ReportFilter<TaskId> filter, PageRequest request) {
    return findRows(
        LedgerEntryEntity.class,
        LedgerEntryEntity::toLedgerEntry,
        filter,
        Optional.empty(),
        request);
  }

  @Override
  public Page<PresenceCheckRef> findPresenceChecks(
      ReportFilter<TaskId> filter, PageRequest request) {
    return fetchPage(createQuery(SELECT_CHECKS, filter), "r.timestamp", filter.getWindow(), request)
        .map(row ->
            new PresenceCheckRef(
                userListQueries.toUserTaskProgress(
                    new TaskProgressEntity.WithCompletion(
                            (TaskProgressEntity) row[3], (CompletionEntity) row[4])
                        .toTaskProgress(),
                    (AccountEntity) row[5]),
                (Long) row[2]));
  }

  @Override
  public Page<AccountProfile> findProfiles(Optional<String> tenantId, PageRequest request) {
    return userListQueries.listProfiles(tenantId, request);
  }

  @Override
  public Page<AccountProfile> findProfilesByIamId(
      String iamId, Optional<String> tenantId, PageRequest request) {
    return userListQueries.listProfilesByIamId(iamId, tenantId, request);
  }

  @Override
  public Page<UserTaskProgress> findProgress(
      ProgressFilter<TaskId> filter, Instant now, PageRequest request) {
    return userListQueries.listProgress(filter, now, request);
  }

  @Override
  public Map<Long, Spans> findTimeByAccount(List<AccountProfile> accounts, TimeWindow window) {
    return spanRepository
        .findOverlappingSpans(getIds(accounts), window.opensAt(), window.closesAt())
        .stream()
        .collect(
            groupingBy(
                CreditedSpanJpaRepository.OwnedSpan::accountId,
                mapping(
                    span ->
                        Spans.between(span.startsAt(), span.endsAt())
                            .intersection(window.toSpans()),
                    collectingAndThen(toList(), Spans::unionOf))));
  }

  @Override
  public Map<Long, List<Completion>> findImportsByAccount(
      List<AccountProfile> accounts, TimeWindow window) {
    return completionRepository.findImports(getIds(accounts)).stream()
        .filter(row -> window.contains(row.earnedAt))
        .collect(
            groupingBy(
                CompletionEntity::getAccountId, mapping(CompletionEntity::toCompletion, toList())));
  }

  @Override
  public long countUsersWithProgress(List<TaskPeriod> firstPeriods) {
    return progressRepository.countUsers(
        firstPeriods.stream().map(period -> period.task().serialize()).toArray(String[]::new),
        firstPeriods.stream().map(TaskPeriod::periodStart).toArray(LocalDate[]::new));
  }

  @Override
  public long countUsersInProgress(TaskPeriod start, int evidenceVersion) {
    return progressRepository.countUsersInProgress(
        start.task().serialize(),
        start.periodStart(),
        evidenceVersion,
        StoredEvidence.serialize(Evidence.NONE));
  }

  @Override
  public List<ScannedProgress> scanProgress(TaskPeriod first, Optional<String> cursor, int limit) {
    return userListQueries.scanProgress(first, cursor, limit);
  }

  @Override
  public Map<LocalDate, Long> countCompletionsPerDay(
      TaskId task, Optional<String> tenantId, LocalDate first) {
    return dailyCounts.findCountsSince(task, tenantId, first);
  }

  private static Long[] getIds(List<AccountProfile> accounts) {
    return accounts.stream().map(AccountProfile::id).toArray(Long[]::new);
  }

  private <R extends ReportedEntity, T> Page<ReportRow<T>> findRows(
      Class<R> entityType,
      Function<R, T> mapper,
      ReportFilter<TaskId> filter,
      Optional<TimeWindow> earnedWindow,
      PageRequest request) {
    String sortAttribute = earnedWindow.isPresent() ? "r.earnedAt" : "r.timestamp";
    KeysetQuery<Object[]> query =
        createQuery(
            "select %s, r.id, r.tenantId, a.iamId, r from %s r left join AccountEntity a on a.id = r.accountId"
                .formatted(sortAttribute, entityType.getSimpleName()),
            filter);
    if (earnedWindow.isPresent()) {
      query.filter("r.timestamp >= %s and r.timestamp < %s", filter.from(), filter.to());
    }
    return fetchPage(query, sortAttribute, earnedWindow.orElse(filter.getWindow()), request)
        .map(row ->
            new ReportRow<>(
                new UserId((String) row[2], (String) row[3]),
                mapper.apply(entityType.cast(row[4]))));
  }

  /**
   * No index has both the tenant and the task. The tenant's is preferred, so that other tenants'
   * rows are never scanned.
   */
  private KeysetQuery<Object[]> createQuery(String selectClause, ReportFilter<TaskId> filter) {
    KeysetQuery<Object[]> query = new KeysetQuery<>(entityManager, Object[].class, selectClause);
    if (filter.tenantId().isEmpty()) {
      return query.seek("r.taskKey", filter.task().map(TaskId::serialize));
    }
    filter.task().ifPresent(task -> query.filter("r.taskKey = %s", task.serialize()));
    return query.seek("r.tenantId", filter.tenantId());
  }

  /** The first two columns of {@code query} must be {@code sortAttribute} and the id. */
  private static Page<Object[]> fetchPage(
      KeysetQuery<Object[]> query, String sortAttribute, TimeWindow window, PageRequest request) {
    return Page.fromFetched(
        query
            .from(sortAttribute, window.opensAt())
            .to(sortAttribute, window.closesAt())
            .fetchAscending(
                List.of(sortAttribute, "r.id"),
                KeysetCursor.parsePosition(request),
                request.getFetchSize()),
        request,
        row -> new KeysetCursor((Instant) row[0], (Long) row[1]).encode());
  }
}
