package dev.baton.application.port.out;

import dev.baton.application.model.AuditEntry;
import dev.baton.application.model.ReportFilter;
import dev.baton.application.pagination.Page;
import dev.baton.application.pagination.PageRequest;
import dev.baton.domain.account.UserId;
import dev.baton.domain.task.TaskKey;
import java.util.Optional;

/**
 * Stores the audit log of API key operations. An entry is saved in the transaction of the operation
 * that it describes.
 */
public interface AuditLogRepository {
  void save(AuditEntry auditEntry);

  /** Returns the matching entries, newest first. */
  Page<AuditEntry> findAll(
      ReportFilter<TaskKey> filter, Optional<String> iamId, PageRequest request);

  /**
   * Removes the user's id from their entries. It also removes the reasons, which may identify the
   * user.
   */
  void anonymizeByUser(UserId user);
}
