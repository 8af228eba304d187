package dev.baton.persistence.retention;

import static java.util.Objects.requireNonNullElse;

import dev.baton.application.model.ClockCheck;
import dev.baton.application.port.out.RetentionRepository;
import dev.baton.domain.task.TaskId;
import jakarta.persistence.EntityManager;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

@Component
class RetentionPersistenceAdapter implements RetentionRepository {
  private static final int BATCH_SIZE = 1000;

  private record ProgressKey(LocalDate period, long id) {}

  private final EntityManager entityManager;

  RetentionPersistenceAdapter(EntityManager entityManager) {
    this.entityManager = entityManager;
  }

  @Override
  public boolean deleteSpansBefore(Instant before) {
    return deleteBatch(
        "CreditedSpanEntity",
        "r.timestamp < :before and r.endsAt <= :before order by r.timestamp",
        before);
  }

  @Override
  public boolean deleteEventIdsBefore(Instant before) {
    return deleteBatch(
        "ProcessedEventEntity", "r.explicitTime < :before order by r.explicitTime", before);
  }

  @Override
  public boolean deleteDeadDeliveriesBefore(Instant before) {
    return deleteBatch(
        "WebhookDeliveryEntity", "r.dueAt is null and r.timestamp < :before", before);
  }

  /** Completed periods are not deleted, so a checkpoint prevents them from being scanned again. */
  @Override
  public boolean prunePeriodsBefore(TaskId task, LocalDate before) {
    PruningCheckpointEntity stored =
        entityManager.find(PruningCheckpointEntity.class, task.serialize());
    PruningCheckpointEntity checkpoint =
        requireNonNullElse(stored, new PruningCheckpointEntity(task));
    List<ProgressKey> batch =
        entityManager
            .createQuery(
                """
                select r.periodStart, r.id from TaskProgressEntity r where r.taskKey = :task and r.periodStart < :before
                and r.periodStart >= :period and (r.periodStart, r.id) > (:period, :id) order by r.taskKey, r.periodStart, r.id
                """,
                Object[].class)
            .setParameter("task", task.serialize())
            .setParameter("before", before)
            .setParameter("period", checkpoint.periodStart)
            .setParameter("id", checkpoint.progressId)
            .setMaxResults(BATCH_SIZE)
            .getResultStream()
            .map(row -> new ProgressKey((LocalDate) row[0], (Long) row[1]))
            .toList();
    if (batch.isEmpty()) {
      return false;
    }
    List<Long> ids = batch.stream().map(ProgressKey::id).toList();
    executeUpdate(
        "update TaskProgressEntity r set r.presenceHistory = null where r.id in :ids and"
            + " r.presenceHistory is not null",
        ids);
    executeUpdate(
        """
        delete from PresenceCheckEntity where id in (select p.id from TaskProgressEntity r left join PresenceCheckEntity p
        on p.accountId = r.accountId and p.periodStart = r.periodStart and p.taskKey = r.taskKey where r.id in :ids)
        """,
        ids);
    executeUpdate(
        """
        delete from TaskProgressEntity r where r.id in :ids and not exists (select 1 from CompletionEntity c
        where c.accountId = r.accountId and c.periodStart = r.periodStart and c.taskKey = r.taskKey)
        """,
        ids);
    checkpoint.periodStart = batch.getLast().period;
    checkpoint.progressId = batch.getLast().id;
    entityManager.persist(checkpoint);
    return true;
  }

  @Override
  public void resetPruningCheckpoints() {
    entityManager.createQuery("delete from PruningCheckpointEntity").executeUpdate();
  }

  @Override
  public Optional<Instant> findLatestRecordTime() {
    return Stream.of(
            "max(r.timestamp) from CreditedSpanEntity r",
            "max(r.timestamp) from LedgerEntryEntity r",
            "max(r.explicitTime) from ProcessedEventEntity r")
        .flatMap(query ->
            Stream.ofNullable(
                entityManager.createQuery("select " + query, Instant.class).getSingleResult()))
        .max(Instant::compareTo);
  }

  @Override
  public Optional<ClockCheck> findClockCheck() {
    return Optional.ofNullable(
            entityManager.find(ClockCheckEntity.class, ClockCheckEntity.SINGLETON_ID))
        .map(ClockCheckEntity::toClockCheck);
  }

  @Override
  public void saveClockCheck(ClockCheck check) {
    entityManager.merge(new ClockCheckEntity(check));
  }

  private boolean deleteBatch(String entityName, String condition, Instant before) {
    List<Long> ids =
        entityManager
            .createQuery("select r.id from " + entityName + " r where " + condition, Long.class)
            .setParameter("before", before)
            .setMaxResults(BATCH_SIZE)
            .getResultList();
    executeUpdate("delete from " + entityName + " r where r.id in :ids", ids);
    return ids.size() == BATCH_SIZE;
  }

  private void executeUpdate(String statement, List<Long> ids) {
    entityManager.createQuery(statement).setParameter("ids", ids).executeUpdate();
  }
}
