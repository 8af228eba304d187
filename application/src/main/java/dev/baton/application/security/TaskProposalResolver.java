package dev.baton.application.security;

import dev.baton.domain.Invalid;
import dev.baton.domain.task.AllowedTenants;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskBatch;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskProposal;
import java.util.Optional;

/**
 * Decides whose task a proposal defines, and rejects one that the key may not make.
 *
 * @param requestedTenantId the tenant that the request names for all of its tasks
 */
public record TaskProposalResolver(
    TenantIsolation isolation, Optional<String> requestedTenantId, TaskCatalog catalog) {
  public TaskBatch resolveAll(TaskBatch batch) {
    Optional<String> tenantId = isolation.resolveTenantId(requestedTenantId);
    return batch.mapProposals(proposal -> {
      Optional<String> owner =
          isolation.resolveTenantId(proposal.ownerTenantId().or(() -> tenantId));
      if (tenantId.isPresent() && !tenantId.equals(owner)) {
        throw new Invalid("owner_domain_id", "differs from the domain_id of the request.");
      }
      return owner.map(ownerId -> resolveForTenant(proposal, ownerId)).orElse(proposal);
    });
  }

  private TaskProposal resolveForTenant(TaskProposal proposal, String tenantId) {
    isolation.requireAccessTo(proposal.definition().allowedTenants());
    Optional<Task> shared =
        catalog
            .forTenant(tenantId)
            .find(proposal.getKey())
            .filter(task -> task.findOwnerTenantId().isEmpty());
    // A tenant's list of tasks includes the shared ones, and can be sent back unchanged.
    boolean requestsOwnCopy =
        proposal.ownerTenantId().isPresent()
            && proposal.definition().allowedTenants().equals(AllowedTenants.ALL);
    if (!requestsOwnCopy
        && shared
            .filter(task -> isolation.redactTask(task).definition().equals(proposal.definition()))
            .isPresent()) {
      return new TaskProposal(proposal.index(), shared.get().definition(), Optional.empty());
    }
    shared.ifPresent(isolation::requireTaskOwnership);
    if (shared.isPresent() && proposal.ownerTenantId().isEmpty()) {
      throw new Invalid(
          "owner_domain_id",
          "is required to replace a shared task for one domain, whose users then start it again. To"
              + " edit the shared task, leave out domain_id.");
    }
    return new TaskProposal(proposal.index(), proposal.definition(), Optional.of(tenantId));
  }
}
