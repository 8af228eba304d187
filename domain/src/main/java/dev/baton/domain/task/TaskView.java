package dev.baton.domain.task;

import static java.util.Comparator.comparingInt;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Decides which of the stored tasks a {@link TaskCatalog} has, and which of them a key means.
 *
 * @param tenantId empty for the operator's view of all tenants
 * @param includesRemoved whether it has deleted tasks, and those withdrawn from the tenant
 * @param editNumber the last edit that it includes
 */
record TaskView(Optional<String> tenantId, boolean includesRemoved, long editNumber) {
  private static final long LATEST_EDIT = Long.MAX_VALUE;

  static final TaskView ALL_TENANTS = new TaskView(Optional.empty(), false, LATEST_EDIT);

  /** The order in which tasks with one key are considered. */
  private enum Precedence {
    OWN,
    SHARED,
    OTHER_TENANT,
    WITHDRAWN,
    DELETED
  }

  /** Returns {@code stored} as this view sees it, regardless of other tasks with its key. */
  Optional<Task> apply(Task stored) {
    return findVersion(stored)
        .flatMap(task -> {
          if (includesRemoved) {
            return tenantId.isEmpty() ? Optional.of(task) : task.asLastAvailableTo(tenantId.get());
          }
          return Optional.of(task).filter(_ -> !task.isDeleted() && isAvailable(task));
        });
  }

  /**
   * Returns those of the {@code stored} tasks with one key that have the highest precedence, newest
   * first.
   */
  List<Task> selectPreferred(List<Task> stored) {
    SortedMap<Precedence, List<Task>> byPrecedence = new TreeMap<>();
    for (Task task : stored) {
      apply(task)
          .ifPresent(_ ->
              byPrecedence
                  .computeIfAbsent(
                      getPrecedence(findVersion(task).orElseThrow()), _ -> new ArrayList<>())
                  .add(task));
    }
    return byPrecedence.isEmpty()
        ? List.of()
        : byPrecedence.firstEntry().getValue().stream()
            .sorted(comparingInt(task -> -task.id().generation()))
            .toList();
  }

  /**
   * Returns the instant before which nothing counts for {@code task}, because a deleted task among
   * {@code tasksWithKey} had its key and could already pay for that work.
   */
  Instant getCountsFrom(Task task, List<Task> tasksWithKey) {
    Optional<String> viewer = tenantId.or(task::findOwnerTenantId);
    return tasksWithKey.stream()
        .filter(other ->
            viewer
                .map(other.definition().allowedTenants()::includes)
                .orElse(other.findOwnerTenantId().isEmpty()))
        .flatMap(other ->
            other
                .history()
                .deletion()
                .filter(deletion -> deletion.editNumber() <= editNumber)
                // A tenant's own task has hidden the shared one, whichever was created first.
                .filter(deletion ->
                    deletion.editNumber() < task.history().createdByEdit()
                        || other.findOwnerTenantId().isPresent())
                .stream())
        .map(TaskHistory.Deletion::paidUntil)
        .max(Instant::compareTo)
        .orElse(Instant.EPOCH);
  }

  private Precedence getPrecedence(Task task) {
    if (task.isDeleted()) {
      return Precedence.DELETED;
    }
    if (!isAvailable(task)) {
      return Precedence.WITHDRAWN;
    }
    if (task.findOwnerTenantId().isEmpty()) {
      return Precedence.SHARED;
    }
    return tenantId.isPresent() ? Precedence.OWN : Precedence.OTHER_TENANT;
  }

  private boolean isAvailable(Task task) {
    return tenantId.isEmpty() || task.definition().allowedTenants().includes(tenantId.get());
  }

  private Optional<Task> findVersion(Task stored) {
    return editNumber == LATEST_EDIT ? Optional.of(stored) : stored.asOfEdit(editNumber);
  }
}
