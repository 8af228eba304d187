package dev.baton.persistence.account;

import dev.baton.persistence.common.TimestampedEntity;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.Repository;

interface TaskProgressJpaRepository extends Repository<TaskProgressEntity, Long> {
  /** Reads a bounded number of rows, so that it ends within the statement timeout. */
  @NativeQuery(
      """
      select count(distinct account_id) from (
        select s.account_id
        from unnest(cast(:taskKeys as varchar array), cast(:firstPeriods as date array)) u(task_key, period_start)
        join standings s on s.task_key = u.task_key and s.period_start >= u.period_start limit 500000) sample
      """)
  long countUsers(String[] taskKeys, LocalDate[] firstPeriods);

  @Query(
      "select count(distinct r.accountId) from TaskProgressEntity r"
          + TaskProgressEntity.WithCompletion.JOIN_COMPLETION
          + "where r.taskKey = :task and r.periodStart >= :firstPeriod and r.evidenceVersion ="
          + " :evidenceVersion and not r.superseded and c.id is null and r.evidence <> :noEvidence")
  long countUsersInProgress(
      String task, LocalDate firstPeriod, int evidenceVersion, byte[] noEvidence);

  /** Returns all attempts at the task periods that the rows with {@code ids} belong to. */
  @Query(
      """
      select r, c from TaskProgressEntity listed left join TaskProgressEntity r
      on r.accountId = listed.accountId and r.periodStart = listed.periodStart and r.taskKey = listed.taskKey
      """
          + TaskProgressEntity.WithCompletion.JOIN_COMPLETION
          + "where holds(:ids, listed.id)")
  List<TaskProgressEntity.WithCompletion> findAllAttempts(Long[] ids);

  @Query(
      "select r, c from TaskProgressEntity r"
          + TaskProgressEntity.WithCompletion.JOIN_COMPLETION
          + "where r.accountId = :account and not r.superseded and"
          + TimestampedEntity.BEFORE_CURSOR)
  List<TaskProgressEntity.WithCompletion> findProgress(
      long account, Instant at, long id, Limit limit);
}
