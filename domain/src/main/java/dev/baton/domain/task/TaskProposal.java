package dev.baton.domain.task;

import dev.baton.domain.Invalid;
import java.util.Optional;

/**
 * A requested definition.
 *
 * @param index its position in the request or file, from 0
 * @param ownerTenantId the tenant whose own task it creates or edits, if the request names one
 */
public record TaskProposal(int index, TaskDefinition definition, Optional<String> ownerTenantId) {
  public TaskKey getKey() {
    return definition.key();
  }

  public TaskError createError(RuntimeException cause) {
    return new TaskError(Optional.of(index), Optional.of(getKey()), cause);
  }

  /**
   * Returns this proposal with its owner as the only tenant, if it names an owner and lists no
   * tenants.
   */
  TaskProposal applyOwner() {
    AllowedTenants tenants = definition.allowedTenants();
    if (ownerTenantId.filter(owner -> !tenants.includes(owner)).isPresent()) {
      throw new Invalid(
          "domains", "must include the domain that owns the task, '" + ownerTenantId.get() + "'.");
    }
    return ownerTenantId
        .filter(_ -> tenants.equals(AllowedTenants.ALL))
        .map(owner ->
            new TaskProposal(
                index, definition.withAllowedTenants(AllowedTenants.of(owner)), ownerTenantId))
        .orElse(this);
  }
}
