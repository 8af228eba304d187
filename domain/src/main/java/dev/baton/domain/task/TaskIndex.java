package dev.baton.domain.task;

import dev.baton.domain.evaluator.Trigger;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * All stored tasks, indexed by id, by key and by their relations. A relation is indexed if any
 * retained version of a task has it, so one index serves every view of the {@link TaskCatalog}.
 */
final class TaskIndex {
  private static final Comparator<Task> DISPLAY_ORDER =
      Comparator.<Task>comparingInt(
              task -> task.definition().displayOptions().position().orElse(Integer.MAX_VALUE))
          .thenComparing(Task::id);

  final NavigableMap<TaskId, Task> byId = new TreeMap<>();
  final NavigableSet<Task> enabledInDisplayOrder = new TreeSet<>(DISPLAY_ORDER);
  final TaskRelation<String> byKey =
      new TaskRelation<>(version -> Stream.of(version.key().value()));
  final TaskRelation<Trigger> byTrigger =
      new TaskRelation<>(version -> Stream.of(version.configuredEvaluator().evaluator().trigger()));
  final TaskRelation<String> bySource =
      new TaskRelation<>(version -> version.getSourceKeys().stream());
  final TaskRelation<TaskKey> byPrerequisite =
      new TaskRelation<>(version -> version.constraints().prerequisites().stream());
  final TaskRelation<String> byGroup =
      new TaskRelation<>(version -> version.constraints().exclusiveGroup().stream());

  /** The tasks of which any retained version has a budget. */
  final Set<TaskId> budgetedIds = new HashSet<>();

  final long lastEditNumber;

  /** The last generation of each key that more than one task has had. */
  private final Map<TaskKey, Integer> lastGenerations = new HashMap<>();

  private final Map<String, Task> sharedTasks = new LinkedHashMap<>();
  private final TaskRanking sharedRanking;
  private final Map<String, TaskRanking> rankingsByTenant = new HashMap<>();

  /** Of two {@code tasks} with one id, the later counts. */
  TaskIndex(Stream<Task> tasks) {
    tasks.forEachOrdered(task -> byId.put(task.id(), task));
    Map<String, Map<String, Task>> ownTasksByTenant = new HashMap<>();
    for (Task task : byId.values()) {
      add(task);
      if (!task.isDeleted()) {
        task.findOwnerTenantId()
            .map(tenantId -> ownTasksByTenant.computeIfAbsent(tenantId, _ -> new LinkedHashMap<>()))
            .orElse(sharedTasks)
            .put(task.getKey().value(), task);
      }
    }
    lastEditNumber =
        byId.values().stream()
            .mapToLong(task -> task.history().getLastEditNumber())
            .max()
            .orElse(0);
    sharedRanking = TaskRanking.ofShared(sharedTasks);
    ownTasksByTenant.forEach((tenantId, ownTasks) ->
        rankingsByTenant.put(tenantId, sharedRanking.extend(findTasksToRank(tenantId, ownTasks))));
  }

  Optional<Task> findShared(String key) {
    return Optional.ofNullable(sharedTasks.get(key));
  }

  boolean isKeyReused(TaskKey key) {
    return lastGenerations.containsKey(key);
  }

  /** Returns the number of tasks that have had {@code key}. */
  int countGenerations(TaskKey key) {
    return lastGenerations.getOrDefault(key, byId.containsKey(new TaskId(key, 1)) ? 1 : 0);
  }

  TaskRanking getRanking(Optional<String> tenantId) {
    return tenantId.map(rankingsByTenant::get).orElse(sharedRanking);
  }

  private void add(Task task) {
    Stream.of(byKey, byTrigger, bySource, byPrerequisite, byGroup)
        .forEach(relation -> relation.add(task));
    if (task.isEnabled()) {
      enabledInDisplayOrder.add(task);
    }
    if (task.id().generation() > 1) {
      lastGenerations.merge(task.getKey(), task.id().generation(), Math::max);
    }
    if (task.streamDefinitionsSince(Instant.MIN)
        .anyMatch(version -> version.completionLimits().budget().isPresent())) {
      budgetedIds.add(task.id());
    }
  }

  /**
   * Returns those of {@code ownTasks} that do not fit the shared ranking, and the tenant's tasks
   * that depend on them at any depth.
   */
  private Map<String, Task> findTasksToRank(String tenantId, Map<String, Task> ownTasks) {
    Optional<String> tenant = Optional.of(tenantId);
    Map<String, Task> tasks = new LinkedHashMap<>(ownTasks);
    tasks.values().removeIf(sharedRanking::fitsNode);
    for (Deque<Task> queue = new ArrayDeque<>(tasks.values()); !queue.isEmpty(); ) {
      TaskKey key = queue.remove().getKey();
      Stream.concat(
              bySource.get(key.value(), tenant).stream(), byPrerequisite.get(key, tenant).stream())
          .filter(dependant ->
              !dependant.isDeleted() && dependant.definition().allowedTenants().includes(tenantId))
          .map(dependant -> ownTasks.getOrDefault(dependant.getKey().value(), dependant))
          .forEach(dependant -> {
            if (tasks.putIfAbsent(dependant.getKey().value(), dependant) == null) {
              queue.add(dependant);
            }
          });
    }
    return tasks;
  }
}
