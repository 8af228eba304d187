package dev.baton.application.model;

import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.task.Task;
import java.util.Optional;
import java.util.Set;

/**
 * The state that a task must be in for a request to apply, so that two editors do not overwrite
 * each other. Each set has values of {@link TaskFields#computeRevision} or {@link #ANY_REVISION}.
 *
 * @param requiredRevisions the task must have one of these, if they are present
 * @param forbiddenRevisions the task must have none of these
 */
public record TaskPrecondition(
    Optional<Set<String>> requiredRevisions, Set<String> forbiddenRevisions) {
  public static final TaskPrecondition NONE = new TaskPrecondition(Optional.empty(), Set.of());

  /** Matches every task that exists. */
  public static final String ANY_REVISION = "*";

  /**
   * Throws unless {@code current}, which is empty if the task does not exist, meets this
   * precondition.
   */
  public void requireMetBy(Optional<Task> current) {
    if (requiredRevisions.filter(revisions -> !matches(revisions, current)).isPresent()) {
      throw new BusinessRuleException.PreconditionFailedException(
          current.isPresent()
              ? "The task has changed since it was read: If-Match is not its ETag. Read it again."
              : "The task does not exist, and If-Match requires that it does.");
    }
    if (matches(forbiddenRevisions, current)) {
      throw new BusinessRuleException.PreconditionFailedException(
          "The task already exists, and matches If-None-Match.");
    }
  }

  private static boolean matches(Set<String> revisions, Optional<Task> task) {
    return task.isPresent()
        && (revisions.contains(ANY_REVISION)
            || revisions.contains(TaskFields.computeRevision(task.get())));
  }
}
