package dev.baton.application.fake;

import static java.util.Comparator.comparing;

import dev.baton.application.model.AuditEntry;
import dev.baton.application.model.ReportFilter;
import dev.baton.application.pagination.Page;
import dev.baton.application.pagination.PageRequest;
import dev.baton.application.port.out.AuditLogRepository;
import dev.baton.domain.account.UserId;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.time.TimeWindow;
import java.util.Optional;

record FakeAuditLogRepository(InMemoryDatabase database) implements AuditLogRepository {
  @Override
  public void save(AuditEntry auditEntry) {
    database.put(auditEntry, new Object());
  }

  @Override
  public Page<AuditEntry> findAll(
      ReportFilter<TaskKey> filter, Optional<String> iamId, PageRequest request) {
    return FakeReportRepository.paginateReversed(
        database
            .streamAll(AuditEntry.class)
            .filter(entry -> new TimeWindow(filter.from(), filter.to()).contains(entry.at()))
            .filter(entry -> filter.task().isEmpty() || filter.task().equals(entry.task()))
            .filter(
                entry -> filter.tenantId().isEmpty() || filter.tenantId().equals(entry.tenantId()))
            .filter(entry -> iamId.isEmpty() || iamId.equals(entry.iamId()))
            .sorted(comparing(AuditEntry::at)),
        request);
  }

  @Override
  public void anonymizeByUser(UserId user) {
    database
        .streamAll(AuditEntry.class)
        .filter(entry ->
            entry.tenantId().equals(Optional.of(user.tenantId()))
                && entry.iamId().equals(Optional.of(user.iamId())))
        .forEach(entry ->
            database.replace(
                entry,
                new AuditEntry(
                    entry.at(),
                    entry.keyName(),
                    entry.kind(),
                    entry.tenantId(),
                    Optional.empty(),
                    entry.task(),
                    entry.entryNumber(),
                    entry.points(),
                    Optional.empty(),
                    entry.changes())));
  }
}
