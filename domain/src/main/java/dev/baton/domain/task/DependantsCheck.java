package dev.baton.domain.task;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.evaluator.CompositeEvaluator;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Protects the tasks that name other tasks from a change of those.
 *
 * @param validator validates the tasks of {@code after}
 */
record DependantsCheck(TaskCatalog before, TaskCatalog after, TaskGraphValidator validator) {
  /** Throws if a definition names {@code task}, even that of a disabled task. */
  static void requireUnreferenced(TaskCatalog catalog, Task task) {
    List<String> dependants =
        catalog
            .forReferencesOf(task)
            .getGraph()
            .streamDependants(task)
            .filter(dependant ->
                dependant.definition().getDependencyKeys().contains(task.getKey().value()))
            .filter(dependant ->
                catalog
                    .forReferencesOf(dependant)
                    .find(task.getKey())
                    .filter(named -> named.id().equals(task.id()))
                    .isPresent())
            .map(dependant -> dependant.getKey().value())
            .distinct()
            .sorted()
            .toList();
    if (!dependants.isEmpty()) {
      throw BusinessRuleException.TaskInUseException.forDeletion(dependants);
    }
  }

  /**
   * Returns an error if tasks that can be completed now could no longer be after {@code changes}.
   */
  Optional<BusinessRuleException> findBrokenDependants(List<TaskUpdate> changes) {
    SortedMap<String, String> problems = new TreeMap<>();
    changes.stream()
        .flatMap(
            change -> change.listOwners().stream().map(owner -> Map.entry(owner, change.after())))
        .collect(groupingBy(Map.Entry::getKey, mapping(Map.Entry::getValue, toList())))
        .forEach((owner, changedTasks) -> addProblems(owner, changedTasks, problems));
    return problems.isEmpty()
        ? Optional.empty()
        : Optional.of(
            BusinessRuleException.TaskInUseException.forEdit(
                List.copyOf(problems.keySet()), problems.firstEntry().getValue()));
  }

  private void addProblems(
      Optional<String> tenantId, List<Task> changedTasks, Map<String, String> problems) {
    TaskCatalog stored = before.forTenant(tenantId);
    // A total depends on the time of all tasks below it, so the search continues through
    // composites.
    Collection<Task> dependants =
        TaskGraph.findReachable(
            changedTasks.stream().flatMap(stored.getGraph()::streamDependants),
            task ->
                task.getEvaluator() instanceof CompositeEvaluator
                    ? stored.getGraph().streamParents(task, validator.getNow())
                    : Stream.empty());
    TaskCatalog changed = after.forTenant(tenantId);
    for (Task dependant : dependants) {
      changed
          .find(dependant.id())
          .flatMap(task -> validator.findUnreportedProblem(changed.forReferencesOf(task), task))
          .filter(_ ->
              TaskGraphValidator.findStoredProblem(stored, dependant, validator.getNow()).isEmpty())
          .ifPresent(problem ->
              problems.put(
                  dependant.getKey().value(), "Task " + dependant.getKey() + ": " + problem));
    }
  }
}
