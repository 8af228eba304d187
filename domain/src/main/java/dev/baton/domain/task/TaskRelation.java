package dev.baton.domain.task;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A multimap to tasks. It is partitioned by tenant, so that the cost of one tenant's lookup does
 * not grow with the number of tenants that use the same keys or event names.
 */
final class TaskRelation<K> {
  private final Function<TaskDefinition, Stream<K>> keyExtractor;
  private final Map<K, List<Task>> shared = new HashMap<>();
  private final Map<String, Map<K, List<Task>>> byTenant = new TreeMap<>();

  TaskRelation(Function<TaskDefinition, Stream<K>> keyExtractor) {
    this.keyExtractor = keyExtractor;
  }

  /** Adds {@code task} under the keys of all its retained versions. */
  void add(Task task) {
    Optional<String> owner =
        task.findOwnerTenantId()
            .filter(_ ->
                task.streamDefinitionsSince(Instant.MIN)
                    .allMatch(version ->
                        version.allowedTenants().equals(task.definition().allowedTenants())));
    task.streamDefinitionsSince(Instant.MIN)
        .flatMap(keyExtractor)
        .distinct()
        .forEach(key ->
            owner
                .map(tenantId -> byTenant.computeIfAbsent(tenantId, _ -> new HashMap<>()))
                .orElse(shared)
                .computeIfAbsent(key, _ -> new ArrayList<>(1))
                .add(task));
  }

  /**
   * Returns at least the tasks under {@code key} that {@code tenantId}, or else any tenant, ever
   * had.
   */
  List<Task> get(K key, Optional<String> tenantId) {
    List<Task> sharedTasks = shared.getOrDefault(key, List.of());
    List<Task> ownTasks =
        tenantId.isPresent()
            ? byTenant.getOrDefault(tenantId.get(), Map.of()).getOrDefault(key, List.of())
            : byTenant.values().stream()
                .flatMap(tasks -> tasks.getOrDefault(key, List.of()).stream())
                .toList();
    return ownTasks.isEmpty()
        ? sharedTasks
        : Stream.concat(sharedTasks.stream(), ownTasks.stream()).toList();
  }
}
