package dev.baton.persistence.audit;

import dev.baton.application.model.AuditEntry;
import dev.baton.application.model.FieldChange;
import dev.baton.domain.task.TaskKey;
import dev.baton.persistence.common.ColumnCodec;
import dev.baton.persistence.common.KeysetCursor;
import dev.baton.persistence.common.SequenceIdEntity;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "actions")
class AuditEntryEntity extends SequenceIdEntity {
  private Instant actedAt;
  private String keyName;
  private String kind;

  @Column(name = "domain_id")
  private @Nullable String tenantId;

  private @Nullable String iamId;
  private @Nullable String taskKey;
  private @Nullable Long entryNumber;
  private @Nullable Long points;
  private @Nullable String reason;

  /** A JSON array of {@link StoredChange}, or null if there are none. */
  private @Nullable String changes;

  record StoredChange(
      String field, Optional<Object> before, Optional<Object> after, boolean abridged) {}

  AuditEntryEntity() {}

  AuditEntryEntity(AuditEntry auditEntry) {
    actedAt = auditEntry.at();
    keyName = auditEntry.keyName();
    kind = auditEntry.kind().name();
    tenantId = auditEntry.tenantId().orElse(null);
    iamId = auditEntry.iamId().orElse(null);
    taskKey = auditEntry.task().map(TaskKey::value).orElse(null);
    entryNumber = auditEntry.entryNumber().orElse(null);
    points = auditEntry.points().orElse(null);
    reason = auditEntry.reason().orElse(null);
    changes =
        auditEntry.changes().isEmpty()
            ? null
            : ColumnCodec.JSON.writeValueAsString(
                auditEntry.changes().stream()
                    .map(change ->
                        new StoredChange(
                            change.field(), change.before(), change.after(), change.abridged()))
                    .toList());
  }

  KeysetCursor getCursor() {
    return new KeysetCursor(actedAt, getId());
  }

  AuditEntry toAuditEntry() {
    return new AuditEntry(
        actedAt,
        keyName,
        AuditEntry.Kind.valueOf(kind),
        Optional.ofNullable(tenantId),
        Optional.ofNullable(iamId),
        Optional.ofNullable(taskKey).map(TaskKey::new),
        Optional.ofNullable(entryNumber),
        Optional.ofNullable(points),
        Optional.ofNullable(reason),
        Stream.ofNullable(changes)
            .flatMap(json -> Stream.of(ColumnCodec.JSON.readValue(json, StoredChange[].class)))
            .map(change ->
                new FieldChange(change.field, change.before, change.after, change.abridged))
            .toList());
  }
}
