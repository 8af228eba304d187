package dev.baton.application.service.user;

import dev.baton.application.model.AuditEntry;
import dev.baton.application.pagination.Page;
import dev.baton.application.pagination.PageRequest;
import dev.baton.application.port.out.AuditLogRepository;
import dev.baton.application.port.out.BulkAccountRepository;
import dev.baton.application.port.out.ReportRepository;
import dev.baton.application.port.out.TransactionRunner;
import dev.baton.application.security.ApiKey;
import dev.baton.application.security.UserRef;
import dev.baton.application.support.CatalogEditor;
import dev.baton.domain.TextValidator;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.UserId;
import dev.baton.domain.error.BusinessRuleException;
import java.time.Clock;
import java.util.Optional;

/**
 * Deletes all stored data of a user or a tenant. An erased user can start again with a new account.
 */
public final class EraseUserDataUseCase {
  private static final int USERS_PER_TRANSACTION = 50;

  private final TransactionRunner transactionRunner;
  private final BulkAccountRepository bulkAccountRepository;
  private final ReportRepository reportRepository;
  private final AuditLogRepository auditLogRepository;
  private final CatalogEditor catalogEditor;
  private final Clock clock;

  public EraseUserDataUseCase(
      TransactionRunner transactionRunner,
      BulkAccountRepository bulkAccountRepository,
      ReportRepository reportRepository,
      AuditLogRepository auditLogRepository,
      CatalogEditor catalogEditor,
      Clock clock) {
    this.transactionRunner = transactionRunner;
    this.bulkAccountRepository = bulkAccountRepository;
    this.reportRepository = reportRepository;
    this.auditLogRepository = auditLogRepository;
    this.catalogEditor = catalogEditor;
    this.clock = clock;
  }

  public UserId eraseUser(ApiKey.Admin caller, UserRef target, Optional<String> reason) {
    UserId user = caller.tenantIsolation().resolveUserId(target);
    AuditEntry auditEntry =
        AuditEntry.forErasure(
            caller,
            AuditEntry.Kind.USER_ERASED,
            user.tenantId(),
            reason.map(text -> TextValidator.maskWord(text, user.iamId())),
            clock.instant());
    return transactionRunner.write(() -> {
      if (!eraseAccount(user)) {
        throw new BusinessRuleException.UserNotFoundException();
      }
      auditLogRepository.save(auditEntry);
      return user;
    });
  }

  /**
   * Erases a tenant's users in batches, then its daily counts and its own tasks, and returns the
   * number of erased users. The audit entry is saved with the first batch, so an interrupted
   * erasure is also recorded.
   */
  public long eraseTenant(ApiKey.Admin caller, String target, Optional<String> reason) {
    String tenantId = caller.tenantIsolation().resolveTenantId(Optional.of(target)).orElseThrow();
    AuditEntry auditEntry =
        AuditEntry.forErasure(
            caller, AuditEntry.Kind.DOMAIN_ERASED, tenantId, reason, clock.instant());
    Page<AccountProfile> erasedBatch =
        transactionRunner.write(() -> {
          auditLogRepository.save(auditEntry);
          return eraseNextBatch(tenantId);
        });
    long userCount = erasedBatch.items().size();
    while (erasedBatch.nextCursor().isPresent()) {
      erasedBatch = transactionRunner.write(() -> eraseNextBatch(tenantId));
      userCount += erasedBatch.items().size();
    }
    transactionRunner.write(() ->
        catalogEditor.editCatalog(
            caller.name(), reason, planner -> planner.deleteTasksOfErasedTenant(tenantId)));
    return userCount;
  }

  private Page<AccountProfile> eraseNextBatch(String tenantId) {
    Page<AccountProfile> page =
        reportRepository.findProfiles(
            Optional.of(tenantId), PageRequest.ofSize(USERS_PER_TRANSACTION));
    page.items().forEach(profile -> eraseAccount(profile.user()));
    if (page.nextCursor().isEmpty()) {
      bulkAccountRepository.deleteDailyCountsByTenant(tenantId);
    }
    return page;
  }

  /** Deletes the account first, because its lock prevents new audit entries for the user. */
  private boolean eraseAccount(UserId user) {
    boolean existed = bulkAccountRepository.deleteByUser(user);
    if (existed) {
      auditLogRepository.anonymizeByUser(user);
    }
    return existed;
  }
}
