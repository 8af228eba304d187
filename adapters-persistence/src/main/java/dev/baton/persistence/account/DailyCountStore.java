package dev.baton.persistence.account;

import static java.util.stream.Collectors.toMap;

import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.Completion;
import dev.baton.domain.task.TaskId;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.namedparam.MapSqlParameterSource;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import org.springframework.jdbc.core.namedparam.SqlParameterSource;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Stores the number of completions per task, day and tenant. The counters are updated with each
 * completion, so that reading them is cheap. A counter is the sum of its shards, and gains a shard
 * when all of them are locked, so an update never waits.
 */
@Component
class DailyCountStore {
  private static final String INCREMENT_UNLOCKED_SHARD =
      """
      update domain_counts set completions = completions + :count
      where task_key = :task and counted_on = :day and domain_id = :tenantId and shard = (
        select shard from domain_counts where task_key = :task and counted_on = :day and domain_id = :tenantId
        limit 1 for update skip locked)
      """;
  private static final String INSERT_SHARD =
      "insert into domain_counts values (:task, :day, :tenantId, :newShard, :count)";

  record DailyTotal(LocalDate day, Long completionCount) {}

  private record CounterKey(String task, LocalDate day, String tenantId) {}

  private final DailyCountJpaRepository repository;

  private final NamedParameterJdbcTemplate jdbc;

  DailyCountStore(DailyCountJpaRepository repository, NamedParameterJdbcTemplate jdbc) {
    this.jdbc = jdbc;
    this.repository = repository;
  }

  /**
   * Adds {@code difference} to the counter of {@code completion}, unless that is imported. The
   * update is deferred until just before the commit, so that each counter is written once.
   */
  void addToCount(AccountProfile profile, Completion completion, LocalDate day, int difference) {
    if (completion.imported().isPresent()) {
      return;
    }
    getOrRegisterPendingCounts()
        .counts
        .merge(
            new CounterKey(
                completion.taskPeriod().task().serialize(), day, profile.user().tenantId()),
            difference,
            Integer::sum);
  }

  Map<LocalDate, Long> findCountsSince(TaskId task, Optional<String> tenantId, LocalDate first) {
    return tenantId
        .map(id -> repository.findTenantTotals(id, task.serialize(), first))
        .orElseGet(() -> repository.findTotals(task.serialize(), first))
        .stream()
        .collect(toMap(DailyTotal::day, DailyTotal::completionCount));
  }

  void deleteTenantCounts(String tenantId) {
    repository.deleteTenantCounts(tenantId);
  }

  private PendingCounts getOrRegisterPendingCounts() {
    for (TransactionSynchronization synchronization :
        TransactionSynchronizationManager.getSynchronizations()) {
      if (synchronization instanceof PendingCounts pending) {
        return pending;
      }
    }
    PendingCounts first = new PendingCounts();
    TransactionSynchronizationManager.registerSynchronization(first);
    return first;
  }

  private final class PendingCounts implements TransactionSynchronization {
    final Map<CounterKey, Integer> counts = new HashMap<>();

    @Override
    public void beforeCommit(boolean readOnly) {
      SqlParameterSource[] changes =
          counts.entrySet().stream()
              .filter(entry -> entry.getValue() != 0)
              .map(entry ->
                  new MapSqlParameterSource(
                      Map.of(
                          "task",
                          entry.getKey().task,
                          "day",
                          entry.getKey().day,
                          "tenantId",
                          entry.getKey().tenantId,
                          "count",
                          entry.getValue(),
                          "newShard",
                          ThreadLocalRandom.current().nextInt())))
              .toArray(SqlParameterSource[]::new);
      int[] rowCounts = jdbc.batchUpdate(INCREMENT_UNLOCKED_SHARD, changes);
      jdbc.batchUpdate(
          INSERT_SHARD,
          IntStream.range(0, changes.length)
              .filter(index -> rowCounts[index] == 0)
              .mapToObj(index -> changes[index])
              .toArray(SqlParameterSource[]::new));
    }
  }
}
