package dev.baton.persistence.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.application.model.ProgressFilter;
import dev.baton.application.model.UserEditState;
import dev.baton.application.pagination.Page;
import dev.baton.application.pagination.PageRequest;
import dev.baton.application.port.out.ReportRepository;
import dev.baton.domain.Invalid;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.TaskProgress;
import dev.baton.domain.account.UserId;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskPeriod;
import dev.baton.persistence.common.KeysetCursor;
import dev.baton.persistence.common.KeysetQuery;
import jakarta.persistence.EntityManager;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Lists users and their task progress. With keyset pagination, a late page costs no more than an
 * early one.
 */
@Component
class UserListQueries {
  static final String JOIN_COMPLETION_AND_ACCOUNT =
      TaskProgressEntity.WithCompletion.JOIN_COMPLETION
          + "left join AccountEntity a on a.id = r.accountId ";

  private static final String SELECT_PROGRESS_KEYS =
      """
      select r.taskKey, r.periodStart, r.id, r.superseded, r.attemptState,
        (select count(*) from CompletionEntity c
         where c.accountId = r.accountId and c.periodStart = r.periodStart and c.taskKey = r.taskKey
         and c.attempt = r.attempt)
      from TaskProgressEntity r
      """;

  private static final List<String> PROGRESS_SORT_KEY =
      List.of("r.taskKey", "r.periodStart", "r.id");
  private static final int MAX_KEYS_PER_STATEMENT = 10_000;

  private final EntityManager entityManager;
  private final PastAttemptLoader pastAttemptLoader;
  private final ZoneId defaultZone;

  record ProgressKey(
      String taskKey,
      LocalDate periodStart,
      Long id,
      Boolean superseded,
      @Nullable String attemptState,
      Long completionCount) {
    boolean matchesFilter(ProgressFilter<TaskId> filter, Instant now) {
      StoredAttemptState state = StoredAttemptState.deserialize(attemptState);
      boolean isDone = completionCount > 0 && !state.toAttempt(1).isRenewalDue(now);
      return !superseded
          && filter.matchesState(isDone, state.validUntil().map(Instant::ofEpochMilli));
    }
  }

  UserListQueries(
      EntityManager entityManager, PastAttemptLoader pastAttemptLoader, ZoneId defaultZone) {
    this.pastAttemptLoader = pastAttemptLoader;
    this.entityManager = entityManager;
    this.defaultZone = defaultZone;
  }

  /** Lists progress records, sorted by task, period and creation order. */
  Page<ReportRepository.UserTaskProgress> listProgress(
      ProgressFilter<TaskId> filter, Instant now, PageRequest request) {
    Page<Long> ids =
        Page.fromFetched(
                findProgressKeys(filter, now, request),
                request,
                UserListQueries::encodeProgressCursor)
            .map(ProgressKey::id);
    List<Object[]> rows =
        entityManager
            .createQuery(
                "select r, c, a from TaskProgressEntity r "
                    + JOIN_COMPLETION_AND_ACCOUNT
                    + "where holds(:ids, r.id) order by "
                    + String.join(", ", PROGRESS_SORT_KEY),
                Object[].class)
            .setParameter("ids", ids.items().toArray(Long[]::new))
            .getResultList();
    Function<Object[], TaskProgressEntity.WithCompletion> toAttempt =
        row ->
            new TaskProgressEntity.WithCompletion(
                (TaskProgressEntity) row[0], (CompletionEntity) row[1]);
    Function<Object[], TaskProgress> toProgress =
        toAttempt.andThen(
            pastAttemptLoader.loadPastAttempts(rows.stream().map(toAttempt).toList()));
    return new Page<>(rows, ids.nextCursor())
        .map(row -> toUserTaskProgress(toProgress.apply(row), (AccountEntity) row[2]));
  }

  /**
   * The status and the expiry have no index, because each completion would have to update it. They
   * are tested here, in bounded batches, so that a rare status does not exceed the statement
   * timeout.
   */
  private List<ProgressKey> findProgressKeys(
      ProgressFilter<TaskId> filter, Instant now, PageRequest request) {
    List<ProgressKey> matches = new ArrayList<>();
    List<?> position =
        request.cursor().map(UserListQueries::decodeProgressCursor).orElse(List.of());
    int limit = request.getFetchSize();
    while (true) {
      List<ProgressKey> batch =
          new KeysetQuery<>(entityManager, ProgressKey.class, SELECT_PROGRESS_KEYS)
              .seek("r.tenantId", filter.tenantId())
              .seek("r.taskKey", filter.task().map(TaskId::serialize))
              .seek("r.periodStart", filter.periodStart())
              .fetchAscending(PROGRESS_SORT_KEY, position, limit);
      batch.stream().filter(key -> key.matchesFilter(filter, now)).forEach(matches::add);
      if (batch.size() < limit || matches.size() >= request.getFetchSize()) {
        return matches;
      }
      ProgressKey last = batch.getLast();
      position = List.of(last.taskKey, last.periodStart, last.id);
      if (matches.size() < request.getFetchSize() / 2) {
        limit = Math.min(2 * limit, MAX_KEYS_PER_STATEMENT);
      }
    }
  }

  /**
   * Selects columns instead of entities, because the caller then locks these accounts and must
   * reload them.
   */
  List<ReportRepository.ScannedProgress> scanProgress(
      TaskPeriod first, Optional<String> cursor, int limit) {
    return new KeysetQuery<>(
            entityManager,
            Object[].class,
            """
            select r.periodStart, r.id, a.tenantId, a.iamId, a.appliedEditNumber
            from TaskProgressEntity r left join AccountEntity a on a.id = r.accountId
            """)
            .seek("r.taskKey", Optional.of(first.task().serialize()))
            .from("r.periodStart", first.periodStart())
            .fetchAscending(
                List.of("r.periodStart", "r.id"),
                cursor.map(UserListQueries::decodePeriodCursor).orElse(List.of()),
                limit)
            .stream()
            .map(row ->
                new ReportRepository.ScannedProgress(
                    new UserEditState(new UserId((String) row[2], (String) row[3]), (Long) row[4]),
                    encodePeriodCursor((LocalDate) row[0], (Long) row[1])))
            .toList();
  }

  /** Lists profiles, sorted by tenant id and then by user id. */
  Page<AccountProfile> listProfiles(Optional<String> tenantId, PageRequest request) {
    List<AccountEntity> rows =
        new KeysetQuery<>(entityManager, AccountEntity.class, "select a from AccountEntity a")
            .seek("a.tenantId", tenantId)
            .fetchAscending(
                List.of("a.tenantId", "a.iamId"),
                request.cursor().map(UserListQueries::decodeUserCursor).orElse(List.of()),
                request.getFetchSize());
    return Page.fromFetched(rows, request, row -> encodeUserCursor(row.getUserId()))
        .map(row -> row.toProfile(defaultZone));
  }

  /**
   * Lists the profiles with {@code iamId} by a skip scan: the only index starts with the tenant id,
   * so it is probed once for each tenant.
   */
  Page<AccountProfile> listProfilesByIamId(
      String iamId, Optional<String> tenantId, PageRequest request) {
    Optional<String> previousTenantId =
        request.cursor().map(cursor -> decodeUserCursor(cursor).getFirst());
    Stream<String> tenantIds =
        tenantId.isPresent()
            ? tenantId.stream().filter(_ -> previousTenantId.isEmpty())
            : Stream.iterate(
                    findNextTenantId(previousTenantId), Optional::isPresent, this::findNextTenantId)
                .flatMap(Optional::stream);
    List<AccountEntity> rows =
        tenantIds
            .flatMap(candidate ->
                entityManager
                    .createQuery(
                        "select a from AccountEntity a where a.tenantId = :tenant and a.iamId ="
                            + " :id",
                        AccountEntity.class)
                    .setParameter("tenant", candidate)
                    .setParameter("id", iamId)
                    .getResultList()
                    .stream())
            .limit(request.getFetchSize())
            .toList();
    return Page.fromFetched(rows, request, row -> encodeUserCursor(row.getUserId()))
        .map(row -> row.toProfile(defaultZone));
  }

  private Optional<String> findNextTenantId(Optional<String> previousTenantId) {
    return entityManager
        .createQuery(
            "select a.tenantId from AccountEntity a where index_skip(a.tenantId, :previous) order"
                + " by a.tenantId",
            String.class)
        .setParameter("previous", previousTenantId.orElse(""))
        .setMaxResults(1)
        .getResultList()
        .stream()
        .findFirst();
  }

  ReportRepository.UserTaskProgress toUserTaskProgress(
      TaskProgress progress, AccountEntity account) {
    return new ReportRepository.UserTaskProgress(account.toProfile(defaultZone), progress);
  }

  private static String encodeProgressCursor(ProgressKey key) {
    return key.taskKey + " " + encodePeriodCursor(key.periodStart, key.id);
  }

  private static List<?> decodeProgressCursor(String cursor) {
    String[] parts = cursor.split(" ", -1);
    if (parts.length != 2 || TaskId.tryParse(parts[0]).isEmpty()) {
      throw PageRequest.createInvalidCursorException();
    }
    return Stream.concat(Stream.of(parts[0]), decodePeriodCursor(parts[1]).stream()).toList();
  }

  private static List<?> decodePeriodCursor(String cursor) {
    KeysetCursor position = KeysetCursor.parse(cursor);
    return List.of(LocalDate.ofInstant(position.timestamp(), ZoneOffset.UTC), position.id());
  }

  private static String encodePeriodCursor(LocalDate periodStart, long progressId) {
    return new KeysetCursor(periodStart.atStartOfDay(ZoneOffset.UTC).toInstant(), progressId)
        .encode();
  }

  private static String encodeUserCursor(UserId user) {
    return Base64.getUrlEncoder()
        .withoutPadding()
        .encodeToString((user.tenantId() + "\n" + user.iamId()).getBytes(UTF_8));
  }

  private static List<String> decodeUserCursor(String cursor) {
    try {
      String[] ids = new String(Base64.getUrlDecoder().decode(cursor), UTF_8).split("\n", -1);
      UserId user = new UserId(ids[0], ids[1]);
      return List.of(user.tenantId(), user.iamId());
    } catch (IllegalArgumentException | IndexOutOfBoundsException | Invalid e) {
      throw PageRequest.createInvalidCursorException();
    }
  }
}
