package dev.baton.domain.task;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.baton.domain.evaluator.CompositeEvaluator;
import dev.baton.domain.evaluator.Trigger;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The relations between the tasks of one {@link TaskCatalog} view: triggers, prerequisites, members
 * and exclusive groups.
 */
public final class TaskGraph {
  private final TaskCatalog catalog;
  private final TaskIndex index;

  TaskGraph(TaskCatalog catalog, TaskIndex index) {
    this.catalog = catalog;
    this.index = index;
  }

  /** Returns the tasks that listen or listened to {@code trigger}, whether or not they can run. */
  public List<Task> findListeners(Trigger trigger) {
    return catalog.streamRelated(index.byTrigger, trigger).toList();
  }

  /**
   * Returns the tasks that require or required {@code task}, or that are or were derived from it.
   */
  public Stream<Task> streamDependants(Task task) {
    return Stream.concat(
        catalog.streamRelated(index.bySource, task.getKey().value()), streamTasksRequiring(task));
  }

  public Stream<Task> streamTasksRequiring(Task task) {
    return catalog.streamRelated(index.byPrerequisite, task.getKey());
  }

  /**
   * Returns the composites that have {@code task} as a member in a period that ends after {@code
   * from}.
   */
  public Stream<Task> streamParents(Task task, Instant from) {
    String key = task.getKey().value();
    return catalog
        .streamRelated(index.bySource, key)
        .filter(parent ->
            parent.getEvaluator() instanceof CompositeEvaluator
                && parent
                    .streamDefinitionsSince(from)
                    .anyMatch(version -> version.getSourceKeys().contains(key)));
  }

  /** Returns the parents of {@code task}, their parents, and so on. */
  public Collection<Task> findAncestors(Task task, Instant from) {
    return findAncestors(List.of(task), from);
  }

  Collection<Task> findAncestors(List<Task> tasks, Instant from) {
    return findReachable(
        tasks.stream().flatMap(task -> streamParents(task, from)),
        parent -> streamParents(parent, from));
  }

  /** Returns true if a repeating task is a source of {@code task}, at any depth. */
  boolean hasRepeatingDescendant(Task task) {
    return getNode(task).hasRepeatingDescendant();
  }

  /** Returns true if the completions of a direct source of {@code task} expire. */
  boolean hasExpiringSource(Task task) {
    return getNode(task).hasExpiringSource();
  }

  /**
   * Returns the composites and streaks whose completions can rest on those of {@code task}, each
   * after its dependencies.
   */
  public List<Task> findDerivedDependants(Task task) {
    Function<Task, Stream<Task>> derived =
        source ->
            streamDependants(source)
                .filter(dependant -> !dependant.definition().getSourceKeys().isEmpty());
    return findReachable(derived.apply(task), derived).stream()
        .sorted(comparingInt(dependant -> getTopologicalRank(dependant.id())))
        .toList();
  }

  /** Returns how many levels of composites and streaks {@code task} has, including itself. */
  int getNestingDepth(Task task) {
    return getNode(task).nestingDepth();
  }

  /**
   * Returns the tasks with {@code memberKeys} and their descendants, in a period that ends at
   * {@code periodEnd}.
   */
  public Collection<Task> findDescendants(Collection<String> memberKeys, Instant periodEnd) {
    return findReachable(
        catalog.streamByKeys(memberKeys),
        task -> catalog.streamByKeys(task.forPeriodEnding(periodEnd).getMemberKeys()));
  }

  /** Returns the ids of the exclusive group of {@code task}, including its own. */
  public Set<TaskId> getExclusiveGroup(Task task) {
    Optional<String> group = task.definition().constraints().exclusiveGroup();
    return group.stream()
        .flatMap(name -> catalog.streamRelated(index.byGroup, name))
        .filter(member ->
            member.id().equals(task.id())
                || member.definition().constraints().exclusiveGroup().equals(group))
        .map(Task::id)
        .collect(toSet());
  }

  /** Returns a position that is greater than that of each task on which {@code id} depends. */
  public int getTopologicalRank(TaskId id) {
    return getNode(requireNonNull(index.byId.get(id))).rank();
  }

  /** Returns true if {@code task} is in a cycle, or depends on one. */
  boolean reachesCycle(Task task) {
    return getNode(task).equals(TaskRanking.Node.UNRANKED);
  }

  private TaskRanking.Node getNode(Task task) {
    return index
        .getRanking(catalog.findTenantId().or(task::findOwnerTenantId))
        .getNode(task.getKey().value());
  }

  /** Returns the descendants of {@code task} in any period that ends after {@code from}. */
  Collection<Task> findDescendantsSince(Task task, Instant from) {
    Function<Task, Stream<Task>> members =
        parent ->
            parent.getEvaluator() instanceof CompositeEvaluator
                ? parent
                    .streamDefinitionsSince(from)
                    .flatMap(version -> catalog.streamByKeys(version.getSourceKeys()))
                : Stream.empty();
    return findReachable(members.apply(task), members);
  }

  /** Returns {@code start} and the transitive closure of {@code neighbors} over it. */
  static Collection<Task> findReachable(
      Stream<Task> start, Function<Task, Stream<Task>> neighbors) {
    Map<TaskId, Task> found = new LinkedHashMap<>();
    for (Deque<Task> queue = new ArrayDeque<>(start.toList()); !queue.isEmpty(); ) {
      Task task = queue.remove();
      if (found.putIfAbsent(task.id(), task) == null) {
        neighbors.apply(task).forEach(queue::add);
      }
    }
    return found.values();
  }
}
