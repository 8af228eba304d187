package dev.baton.persistence.account;

import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.TaskProgress;
import dev.baton.domain.presence.PresenceHistory;
import dev.baton.domain.task.TaskPeriod;
import jakarta.persistence.EntityManager;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;

/**
 * Indexes presence checks by the time at which they were asked. The checks themselves are stored in
 * their {@link TaskProgressEntity}. A save that asks no check writes nothing here.
 */
@Component
class PresenceCheckIndex {
  private final EntityManager entityManager;

  private record IndexEntry(long dueAtMs, Instant askedAt) {}

  PresenceCheckIndex(EntityManager entityManager) {
    this.entityManager = entityManager;
  }

  /** Writes the difference between {@code storedHistory} and the history of {@code progress}. */
  void updateEntries(AccountProfile owner, PresenceHistory storedHistory, TaskProgress progress) {
    List<IndexEntry> stored = listEntries(storedHistory);
    List<IndexEntry> current = listEntries(progress.presenceHistory());
    stored.stream()
        .filter(entry -> !current.contains(entry))
        .forEach(entry -> deleteEntry(owner, progress, entry));
    current.stream()
        .filter(entry -> !stored.contains(entry))
        .forEach(entry ->
            entityManager.persist(
                new PresenceCheckEntity(owner, progress, entry.dueAtMs, entry.askedAt)));
  }

  private void deleteEntry(AccountProfile owner, TaskProgress progress, IndexEntry entry) {
    TaskPeriod taskPeriod = progress.taskPeriod();
    entityManager
        .createQuery(
            """
            delete from PresenceCheckEntity where accountId = :account and periodStart = :period
            and taskKey = :task and attempt = :attempt and dueAtMs = :dueAtMs
            """)
        .setParameter("account", owner.id())
        .setParameter("period", taskPeriod.periodStart())
        .setParameter("task", taskPeriod.task().serialize())
        .setParameter("attempt", progress.attempt().number())
        .setParameter("dueAtMs", entry.dueAtMs)
        .executeUpdate();
  }

  private static List<IndexEntry> listEntries(PresenceHistory history) {
    return history.listAsked().stream()
        .map(check -> new IndexEntry(check.dueAtMs(), check.askedAt()))
        .toList();
  }
}
