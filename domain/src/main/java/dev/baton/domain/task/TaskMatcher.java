package dev.baton.domain.task;

import static java.util.stream.Collectors.groupingBy;

import dev.baton.domain.Invalid;
import dev.baton.domain.error.BusinessRuleException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the stored task that each proposal of a batch edits. That is the task with its key and its
 * owner. If there is none, the proposal can still be an edit of a task's tenants.
 */
final class TaskMatcher {
  /** What no two tasks may share. The owner is empty for a shared task. */
  private record Address(Optional<String> ownerTenantId, TaskKey key) {
    static Address of(TaskDefinition definition) {
      return new Address(definition.allowedTenants().findSoleTenant(), definition.key());
    }
  }

  private final TaskCatalog catalog;
  private final Task.Owner editor;
  private final Map<TaskKey, List<TaskProposal>> unmatchedByKey;
  private final Set<TaskId> claimedIds = new HashSet<>();
  private final Set<Address> definedAddresses = new HashSet<>();

  TaskMatcher(TaskCatalog catalog, List<TaskProposal> proposals, Task.Owner editor) {
    this.catalog = catalog;
    this.editor = editor;
    this.unmatchedByKey =
        proposals.stream()
            .filter(proposal -> findByAddress(proposal).isEmpty())
            .collect(groupingBy(TaskProposal::getKey));
    proposals.forEach(
        proposal -> findByAddress(proposal).ifPresent(task -> claimedIds.add(task.id())));
  }

  /** Returns the task that {@code proposal} edits, or empty if it creates one. */
  Optional<Task> findTarget(TaskProposal proposal) {
    return findByAddress(proposal).or(() -> findMovedTask(proposal));
  }

  /**
   * Throws if another task has the key and owner that {@code proposal} would have. Call it once for
   * each proposal.
   */
  void requireUniqueAddress(TaskProposal proposal) {
    Address address = Address.of(proposal.definition());
    if (!definedAddresses.add(address)) {
      throw new Invalid("task_key", "is used by two tasks.");
    }
    Optional<TaskId> occupant =
        catalog.findByOwner(address.ownerTenantId, address.key).map(Task::id);
    if (occupant.isPresent() && !occupant.equals(findTarget(proposal).map(Task::id))) {
      throw new Invalid(
          "domains",
          "cannot list several domains, because a shared task already has this task_key.");
    }
  }

  private Optional<Task> findByAddress(TaskProposal proposal) {
    return catalog.findByOwner(
        proposal.ownerTenantId().or(proposal.definition().allowedTenants()::findSoleTenant),
        proposal.getKey());
  }

  private Optional<Task> findMovedTask(TaskProposal proposal) {
    if (proposal.ownerTenantId().isPresent()
        || unmatchedByKey.getOrDefault(proposal.getKey(), List.of()).size() > 1) {
      return Optional.empty();
    }
    List<Task> candidates =
        catalog
            .streamByKeys(List.of(proposal.getKey().value()))
            .filter(task -> !claimedIds.contains(task.id()) && canMove(task, proposal.definition()))
            .toList();
    if (candidates.size() > 1 && editor == Task.Owner.API) {
      throw new BusinessRuleException.TaskKeyAmbiguousException(
          candidates.stream().flatMap(task -> task.findOwnerTenantId().stream()).sorted().toList());
    }
    return candidates.size() == 1 ? Optional.of(candidates.getFirst()) : Optional.empty();
  }

  /**
   * The file may move its own tasks. Through the API, a tenant's task is shared only by listing
   * that tenant.
   */
  private boolean canMove(Task task, TaskDefinition next) {
    return task.findOwnerTenantId()
        .map(owner ->
            editor == Task.Owner.FILE
                ? task.owner() == Task.Owner.FILE
                : next.allowedTenants().tenantIds().contains(owner))
        .orElse(true);
  }
}
