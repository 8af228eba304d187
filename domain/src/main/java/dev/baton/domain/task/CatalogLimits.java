package dev.baton.domain.task;

import static java.util.stream.Collectors.groupingBy;

import dev.baton.domain.Invalid;
import dev.baton.domain.ValidationErrors;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Limits the memory and the nesting of tasks, because every node keeps all of them in memory and
 * walks their graph on each call. Only growth is rejected, so stored tasks that exceed a limit
 * still load.
 *
 * @param maxBytes the estimated size of all tasks
 * @param maxTenantBytes the estimated size of one tenant's own tasks, other than those from the
 *     tasks file
 */
public record CatalogLimits(long maxBytes, long maxTenantBytes) {
  public static final int MAX_NESTING_DEPTH = 16;

  /** The approximate heap that a definition and its index entries need, apart from their text. */
  private static final int BYTES_PER_DEFINITION = 1500;

  private static final int BYTES_PER_TOMBSTONE = 700;

  /** The approximate heap of each listed case, task or tenant, apart from its text. */
  private static final int BYTES_PER_LISTED_NAME = 64;

  /**
   * Returns the limits that {@code changes}, which turn the catalog {@code before} into {@code
   * after}, exceed.
   */
  List<Invalid> listViolations(TaskCatalog before, TaskCatalog after, List<TaskUpdate> changes) {
    ValidationErrors violations = new ValidationErrors();
    if (changes.isEmpty()) {
      return violations.toList();
    }
    violations.check(
        () -> after.streamAll().forEach(task -> requireNestingWithinLimit(before, after, task)));
    List<Task> growing =
        changes.stream()
            .filter(change -> !isReduction(change.before(), change.after()))
            .map(TaskUpdate::after)
            .toList();
    Map<Optional<String>, List<Task>> tasksByTenant =
        after.includeRemoved().streamAll().collect(groupingBy(CatalogLimits::findOwningTenant));
    for (String tenantId :
        growing.stream().flatMap(task -> findOwningTenant(task).stream()).distinct().toList()) {
      violations.check(() ->
          requireSize(
              tasksByTenant.getOrDefault(Optional.of(tenantId), List.of()).stream(),
              maxTenantBytes,
              "the tasks of the domain '" + tenantId + "'",
              "domain-tasks-size"));
    }
    if (!growing.isEmpty()) {
      violations.check(() ->
          requireSize(
              tasksByTenant.values().stream().flatMap(List::stream),
              maxBytes,
              "all tasks",
              "tasks-size"));
    }
    return violations.toList();
  }

  private static void requireNestingWithinLimit(TaskCatalog before, TaskCatalog after, Task task) {
    int depth = after.getGraph().getNestingDepth(task);
    if (depth > MAX_NESTING_DEPTH && depth > before.getGraph().getNestingDepth(task)) {
      throw new Invalid(
          "of",
          "would nest the task '%s' %d levels deep, and the limit is %d."
              .formatted(task.getKey(), depth, MAX_NESTING_DEPTH));
    }
  }

  /**
   * An edit also stores the previous definition, so these two kinds would otherwise be impossible
   * at the limit.
   */
  private static boolean isReduction(Optional<Task> before, Task after) {
    long size = estimateListBytes(after.definition());
    return before
        .map(Task::definition)
        .filter(old ->
            (old.enabled() && !after.definition().enabled() && size <= estimateListBytes(old))
                || 2 * size < estimateListBytes(old))
        .isPresent();
  }

  private static Optional<String> findOwningTenant(Task task) {
    return task.findOwnerTenantId().filter(_ -> task.owner() == Task.Owner.API);
  }

  private static void requireSize(
      Stream<Task> tasks, long limitBytes, String description, String settingName) {
    long bytes = tasks.mapToLong(CatalogLimits::estimateBytes).sum();
    if (bytes > limitBytes) {
      throw new Invalid(
          "task_key",
          "cannot be stored: %s would exceed %d MB, the limit in baton.limits.%s. Shorten their lists of cases or tasks."
              .formatted(description, limitBytes >> 20, settingName));
    }
  }

  private static long estimateBytes(Task task) {
    return (task.isDeleted() ? BYTES_PER_TOMBSTONE : estimateBytes(task.definition()))
        + task.history().versions().stream()
            .mapToLong(version -> estimateBytes(version.definition()))
            .sum();
  }

  private static long estimateBytes(TaskDefinition definition) {
    return BYTES_PER_DEFINITION
        + countBytes(definition.title())
        + countBytes(definition.displayOptions().meta().orElse(""))
        + estimateListBytes(definition);
  }

  private static long estimateListBytes(TaskDefinition definition) {
    Stream<String> settingValues =
        definition.configuredEvaluator().settings().byName().values().stream()
            .flatMap(value -> value instanceof List<?> list ? list.stream() : Stream.of(value))
            .map(String::valueOf);
    return Stream.of(
            settingValues,
            definition.cases().stream().map(CaseId::value),
            definition.constraints().prerequisites().stream().map(TaskKey::value),
            definition.allowedTenants().tenantIds().stream())
        .flatMap(names -> names)
        .mapToLong(name -> BYTES_PER_LISTED_NAME + countBytes(name))
        .sum();
  }

  /** A string takes one byte per character, or two if any is not Latin-1. */
  private static long countBytes(String text) {
    return text.chars().allMatch(character -> character <= 0xFF)
        ? text.length()
        : 2L * text.length();
  }
}
