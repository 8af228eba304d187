package dev.baton.application.security;

import dev.baton.domain.account.UserId;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.task.AllowedTenants;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskKey;
import java.util.Optional;

/**
 * Enforces tenant isolation for one API key. Use cases resolve every tenant, user and task through
 * it. A user's own requests are isolated by {@link TaskCatalog#forTenant} and by the tenant in
 * their {@link UserId}.
 */
public final class TenantIsolation {
  private final String keyName;
  private final Optional<String> tenantId;

  /** {@code tenantId} is the tenant that the key is bound to, or empty if it can access all. */
  TenantIsolation(String keyName, Optional<String> tenantId) {
    this.keyName = keyName;
    this.tenantId = tenantId;
  }

  /**
   * Rejects a tenant-bound key. It guards data that cannot be filtered by tenant, such as metrics.
   */
  public void requireAccessToAllTenants() {
    if (tenantId.isPresent()) {
      throw createTenantMismatchException();
    }
  }

  /**
   * Returns the {@code requested} tenant, or else the key's own tenant, or else empty for all
   * tenants. A tenant-bound key that requests another tenant is rejected.
   */
  public Optional<String> resolveTenantId(Optional<String> requested) {
    if (tenantId.isPresent() && requested.isPresent() && !tenantId.equals(requested)) {
      throw createTenantMismatchException();
    }
    return requested.or(() -> tenantId).map(UserId::requireValidTenantId);
  }

  public UserId resolveUserId(UserRef requested) {
    return new UserId(
        resolveTenantId(requested.tenantId()).orElse(UserId.DEFAULT_TENANT), requested.iamId());
  }

  /** Returns the tasks of the {@code requested} tenant, or else all that are visible to the key. */
  public TaskCatalog getVisibleTasks(TaskCatalog catalog, Optional<String> requested) {
    return catalog.forTenant(resolveTenantId(requested));
  }

  /**
   * Returns the task that {@code key} means in a report on the {@code requested} tenant. It can be
   * deleted or withdrawn. For the operator, it can also be a task that the tenant never had.
   */
  public Task getReportedTask(TaskCatalog catalog, TaskKey key, Optional<String> requested) {
    return getVisibleTasks(catalog, requested)
        .includeRemoved()
        .find(key)
        .filter(_ -> requested.isPresent())
        .orElseGet(() -> catalog.forTenant(tenantId).includeRemoved().getTask(key));
  }

  /** Returns {@code task} without the ids of tenants that the key may not know. */
  public Task redactTask(Task task) {
    return tenantId.map(task::redactForTenant).orElse(task);
  }

  /**
   * Returns true if the key may manage a resource of {@code ownerTenantId}, which is empty if the
   * resource does not belong to exactly one tenant.
   */
  public boolean canManage(Optional<String> ownerTenantId) {
    return tenantId.isEmpty() || tenantId.equals(ownerTenantId);
  }

  /** Throws if {@code tenants} lists a tenant that the key may not access. */
  public void requireAccessTo(AllowedTenants tenants) {
    tenants.tenantIds().forEach(listed -> resolveTenantId(Optional.of(listed)));
  }

  /** Rejects a task that the key may not edit. */
  public void requireTaskOwnership(Task task) {
    if (!canManage(task.findOwnerTenantId())) {
      throw createForbiddenException(
          "can edit only tasks exclusive to its domain. Use another task_key.");
    }
  }

  private BusinessRuleException createTenantMismatchException() {
    return createForbiddenException("is bound to the domain '" + tenantId.orElseThrow() + "'.");
  }

  private BusinessRuleException createForbiddenException(String reason) {
    return new BusinessRuleException.ForbiddenException("The key '" + keyName + "' " + reason);
  }
}
