package dev.baton.domain.task;

import dev.baton.domain.evaluator.CompositeEvaluator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One task {@code before} and {@code after} a change of the catalog. A new task has no {@code
 * before}.
 */
public record TaskUpdate(Optional<Task> before, Task after) {
  public boolean isChange() {
    return !before.equals(Optional.of(after));
  }

  /** Returns true if the progress of users who have not completed the task is reset. */
  public boolean restartsProgress() {
    return before.filter(task -> task.evidenceVersion() != after.evidenceVersion()).isPresent();
  }

  /**
   * Returns the task's owners before and after the change. An empty element means that it is
   * shared.
   */
  public List<Optional<String>> listOwners() {
    return Stream.concat(before.stream(), Stream.of(after))
        .map(Task::findOwnerTenantId)
        .distinct()
        .toList();
  }

  /**
   * Returns true if the change can complete the task, or alter its progress, without a user's
   * action.
   */
  boolean canChangeProgress() {
    if (after.isDeleted()) {
      return false;
    }
    if (before.isEmpty()) {
      return after.getEvaluator() instanceof CompositeEvaluator;
    }
    TaskDefinition old = before.get().definition();
    TaskDefinition next = after.definition();
    return !old.getSettings().equals(next.getSettings())
        || !old.window().equals(next.window())
        || !old.completionLimits().budget().equals(next.completionLimits().budget())
        || !old.constraints().prerequisites().equals(next.constraints().prerequisites())
        || !old.allowedTenants().covers(next.allowedTenants())
        || (after.isEnabled() && !before.get().isEnabled());
  }
}
