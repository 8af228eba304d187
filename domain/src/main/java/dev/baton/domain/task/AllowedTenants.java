package dev.baton.domain.task;

import dev.baton.domain.TextValidator;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The tenants that can use a task. An empty list means all tenants. */
public record AllowedTenants(List<String> tenantIds) {
  public static final AllowedTenants ALL = new AllowedTenants(List.of());
  public static final int MAX_TENANTS = 1000;
  public static final int MAX_TENANT_ID_BYTES = 64;

  public AllowedTenants {
    tenantIds.forEach(
        tenantId -> TextValidator.requireValid("domains", tenantId, MAX_TENANT_ID_BYTES));
    tenantIds = tenantIds.stream().distinct().sorted().toList();
  }

  public static AllowedTenants of(String tenantId) {
    return new AllowedTenants(List.of(tenantId));
  }

  public boolean includes(String tenantId) {
    return tenantIds.isEmpty() || Collections.binarySearch(tenantIds, tenantId) >= 0;
  }

  /** Returns the tenant that owns the task, if exactly one tenant is listed. */
  public Optional<String> findSoleTenant() {
    return tenantIds.size() == 1 ? Optional.of(tenantIds.getFirst()) : Optional.empty();
  }

  boolean covers(AllowedTenants other) {
    return tenantIds.isEmpty()
        || (!other.tenantIds.isEmpty() && other.tenantIds.stream().allMatch(this::includes));
  }
}
