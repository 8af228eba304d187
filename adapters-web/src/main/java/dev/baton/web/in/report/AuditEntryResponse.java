package dev.baton.web.in.report;

import dev.baton.application.model.AuditEntry;
import dev.baton.domain.task.TaskKey;
import dev.baton.web.in.http.FieldChangeResponse;
import dev.baton.web.in.http.Json;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** An audit log entry: an operation performed with an API key. */
record AuditEntryResponse(
    Instant at,
    String key,
    String action,
    Optional<String> domainId,
    Optional<String> iamId,
    Optional<String> taskKey,
    Optional<Long> entry,
    Optional<Long> points,
    Optional<String> reason,
    List<FieldChangeResponse> changes) {

  static AuditEntryResponse of(AuditEntry auditEntry) {
    return new AuditEntryResponse(
        auditEntry.at(),
        auditEntry.keyName(),
        Json.formatEnum(auditEntry.kind()).replace('_', '.'),
        auditEntry.tenantId(),
        auditEntry.iamId(),
        auditEntry.task().map(TaskKey::value),
        auditEntry.entryNumber(),
        auditEntry.points(),
        auditEntry.reason(),
        auditEntry.changes().stream().map(FieldChangeResponse::of).toList());
  }
}
