package dev.baton.domain.task;

import dev.baton.domain.Invalid;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Validates the tasks of a catalog, and reports each cause once. */
public final class TaskGraphValidator {
  private final TaskCatalog catalog;
  private final Set<String> unknownKeys;
  private final Instant now;
  private final Set<TaskId> invalidIds = new HashSet<>();
  private final Set<TaskId> visitedInCycles = new HashSet<>();

  /**
   * Creates a validator that ignores references to {@code unknownKeys}, whose definitions were
   * rejected.
   */
  TaskGraphValidator(TaskCatalog catalog, Set<String> unknownKeys, Instant now) {
    this.catalog = catalog;
    this.unknownKeys = unknownKeys;
    this.now = now;
  }

  /**
   * Returns why the stored {@code task} cannot be completed, if it is enabled and has not closed.
   */
  public static Optional<String> findStoredProblem(TaskCatalog catalog, Task task, Instant now) {
    return task.isEnabled() && task.definition().isActive(now)
        ? new TaskGraphValidator(catalog, Set.of(), now)
            .listErrors(catalog.forReferencesOf(task), task).stream()
                .findFirst()
                .map(Invalid::getMessage)
        : Optional.empty();
  }

  Instant getNow() {
    return now;
  }

  /**
   * Returns the errors of the task {@code id}, unless it keeps the rules of its {@code previous}
   * definition, which an earlier release may have accepted.
   */
  List<Invalid> validate(TaskId id, Optional<TaskDefinition> previous) {
    Task task = catalog.getTask(id);
    TaskDefinition next = task.definition();
    TaskCatalog references = catalog.forReferencesOf(task);
    boolean keepsRules =
        previous
            .filter(old ->
                old.hasSameRulesAs(next)
                    && old.enabled() == next.enabled()
                    && old.allowedTenants().equals(next.allowedTenants())
                    && old.cases().equals(next.cases()))
            .isPresent();
    List<Invalid> errors = keepsRules ? List.of() : listErrors(references, task);
    if (!errors.isEmpty()) {
      invalidIds.add(id);
    }
    return errors;
  }

  /**
   * Returns the first error of an active {@code task} in {@code references}, unless {@link
   * #validate} has reported the task. It ignores a cycle, which can only arise here because a
   * tenant's own task replaces a shared one.
   */
  Optional<String> findUnreportedProblem(TaskCatalog references, Task task) {
    return task.definition().isActive(now) && !invalidIds.contains(task.id())
        ? new CompletabilityCheck(references, now)
            .listErrors(task.definition(), unknownKeys).stream()
                .findFirst()
                .map(Invalid::getMessage)
        : Optional.empty();
  }

  /**
   * Returns the definition of the task {@code id}, with the zone that it inherits if it has none.
   */
  TaskDefinition inheritZone(TaskId id) {
    Task task = catalog.getTask(id);
    TaskDefinition definition = task.definition();
    return definition.withZoneAndEnabled(
        new CompletabilityCheck(catalog.forReferencesOf(task), now).findZone(definition),
        definition.enabled());
  }

  private List<Invalid> listErrors(TaskCatalog references, Task task) {
    return Stream.concat(
            findCycle(references, task).stream(),
            new CompletabilityCheck(references, now)
                .listErrors(task.definition(), unknownKeys).stream())
        .toList();
  }

  /**
   * Follows dependencies that reach a cycle, until one repeats or leads to a cycle that is already
   * reported.
   */
  private Optional<Invalid> findCycle(TaskCatalog references, Task task) {
    TaskGraph graph = references.getGraph();
    List<String> path = new ArrayList<>();
    Optional<Task> next = Optional.of(task).filter(graph::reachesCycle);
    while (next.isPresent() && visitedInCycles.add(next.get().id())) {
      path.add(next.get().getKey().value());
      next =
          next.get().definition().getDependencyKeys().stream()
              .flatMap(key -> references.find(key).stream())
              .filter(graph::reachesCycle)
              .findFirst();
    }
    return next.map(repeated -> repeated.getKey().value())
        .filter(path::contains)
        .map(key ->
            new Invalid(
                task.definition().getSourceKeys().stream().anyMatch(path::contains)
                    ? "of"
                    : "requires",
                "forms a cycle: "
                    + String.join(" needs ", path.subList(path.indexOf(key), path.size()))
                    + " needs "
                    + key
                    + "."));
  }
}
