package dev.baton.persistence.audit;

import dev.baton.application.model.AuditEntry;
import dev.baton.application.model.ReportFilter;
import dev.baton.application.pagination.Page;
import dev.baton.application.pagination.PageRequest;
import dev.baton.application.port.out.AuditLogRepository;
import dev.baton.domain.account.UserId;
import dev.baton.domain.task.TaskKey;
import dev.baton.persistence.common.KeysetCursor;
import dev.baton.persistence.common.KeysetQuery;
import jakarta.persistence.EntityManager;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

@Component
class AuditLogPersistenceAdapter implements AuditLogRepository {

  private final AuditEntryJpaRepository repository;
  private final EntityManager entityManager;

  AuditLogPersistenceAdapter(AuditEntryJpaRepository repository, EntityManager entityManager) {
    this.repository = repository;
    this.entityManager = entityManager;
  }

  @Override
  public void save(AuditEntry auditEntry) {
    entityManager.persist(new AuditEntryEntity(auditEntry));
  }

  @Override
  public Page<AuditEntry> findAll(
      ReportFilter<TaskKey> filter, Optional<String> iamId, PageRequest request) {
    KeysetQuery<AuditEntryEntity> query =
        new KeysetQuery<>(entityManager, AuditEntryEntity.class, "select r from AuditEntryEntity r")
            .seek("r.iamId", iamId)
            .from("r.actedAt", filter.from())
            .to("r.actedAt", filter.to());
    Optional<String> taskKey = filter.task().map(TaskKey::value);
    if (iamId.isPresent()) {

      taskKey.ifPresent(key -> query.filter("r.taskKey = %s", key));
    } else {
      query.seek("r.taskKey", taskKey);
    }
    query.seek("r.tenantId", filter.tenantId());
    return Page.fromFetched(
            query.fetchDescending(
                List.of("r.actedAt", "r.id"),
                KeysetCursor.parsePosition(request),
                request.getFetchSize()),
            request,
            row -> row.getCursor().encode())
        .map(AuditEntryEntity::toAuditEntry);
  }

  @Override
  public void anonymizeByUser(UserId user) {
    repository.anonymizeUser(user.tenantId(), user.iamId());
  }
}
