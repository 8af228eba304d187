package dev.baton.domain.task;

import dev.baton.domain.Invalid;
import dev.baton.domain.ValidationErrors;
import dev.baton.domain.evaluator.BeatEvaluator;
import dev.baton.domain.evaluator.CompletionEvaluator;
import dev.baton.domain.evaluator.CompositeEvaluator;
import dev.baton.domain.evaluator.Evaluator;
import dev.baton.domain.time.Cadence;
import dev.baton.domain.time.TaskCalendar;
import dev.baton.domain.time.ZoneHistory;
import dev.baton.domain.time.ZoneSetting;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Checks that a task can be completed, given the tasks that its keys mean in {@code catalog}. */
record CompletabilityCheck(TaskCatalog catalog, Instant now) {
  /**
   * Returns the errors of {@code task}, except those that depend on the tasks with {@code
   * unknownKeys}.
   */
  List<Invalid> listErrors(TaskDefinition task, Set<String> unknownKeys) {
    ValidationErrors errors = new ValidationErrors();
    errors.check(() -> task.requireFeasible(now));
    task.constraints().prerequisites().stream()
        .filter(key -> !unknownKeys.contains(key.value()))
        .forEach(key -> errors.check(() -> requireUsablePrerequisite(task, key)));
    List<TaskDefinition> sources = new ArrayList<>();
    task.getSourceKeys().stream()
        .filter(key -> !unknownKeys.contains(key))
        .forEach(key -> errors.check(() -> sources.add(getDependency(task, "of", key))));
    if (sources.size() == task.getSourceKeys().size()) {
      errors.check(() -> requireUsableSources(task, sources));
    }
    return errors.toList();
  }

  private void requireUsablePrerequisite(TaskDefinition task, TaskKey key) {
    TaskDefinition required = getDependency(task, "requires", key.value());
    requireAvailable(task, "requires", required);
    if (task.isActive(now) && !required.window().opensAt().isBefore(task.window().closesAt())) {
      throw new Invalid(
          "requires", "names '" + key + "', which opens only after this task has closed.");
    }
  }

  private void requireUsableSources(TaskDefinition task, List<TaskDefinition> sources) {
    if (task.configuredEvaluator().evaluator() instanceof CompletionEvaluator) {
      TaskDefinition followed = sources.getFirst();
      requireAvailable(task, "of", followed);
      if (followed.cadence() != Cadence.DAILY) {
        throw new Invalid(
            "of",
            "must name a DAILY task, and '" + followed.key() + "' is " + followed.cadence() + ".");
      }
    }
    if (task.configuredEvaluator().evaluator() instanceof CompositeEvaluator composite
        && task.isActive(now)) {
      requireEnoughMembers(task, composite, sources);
    }
  }

  private void requireAvailable(TaskDefinition task, String field, TaskDefinition dependency) {
    if (task.isActive(now) && !dependency.enabled()) {
      throw new Invalid(field, "names '" + dependency.key() + "', which is disabled.");
    }
  }

  private void requireEnoughMembers(
      TaskDefinition task, CompositeEvaluator composite, List<TaskDefinition> members) {
    boolean repeats = task.cadence() != Cadence.ONCE && !hasSinglePeriod(task);
    try {
      composite.checkMembers(
          members.stream()
              .filter(member -> member.enabled() && member.window().overlaps(task.window()))
              .map(member ->
                  new CompositeEvaluator.Member(
                      member.key().value(),
                      getMaxTime(member, task),
                      !repeats || member.cadence() != Cadence.ONCE))
              .toList());
    } catch (Invalid exception) {
      List<String> disabled =
          members.stream()
              .filter(member -> !member.enabled())
              .map(member -> member.key().value())
              .toList();
      throw disabled.isEmpty()
          ? exception
          : exception.withNote("These members are disabled: " + String.join(", ", disabled) + ".");
    }
  }

  /** Returns true if the whole window of {@code task} lies in one of its periods. */
  private boolean hasSinglePeriod(TaskDefinition task) {
    ZoneHistory zoneHistory = ZoneHistory.of(catalog.getDefaultZone(), findZone(task));
    TaskCalendar calendar = new TaskCalendar(zoneHistory, zoneHistory);
    return !calendar
        .getNextPeriodStart(task.cadence(), task.window().opensAt())
        .isBefore(task.window().closesAt());
  }

  /**
   * Returns the maximum time that {@code member} and its descendants can earn in one period of
   * {@code composite}.
   */
  private Duration getMaxTime(TaskDefinition member, TaskDefinition composite) {
    Duration maxTime = Duration.ZERO;
    // A streak observes only completions, so the time of the task that it follows is not its own.
    for (TaskDefinition task : listWithSources(member, CompositeEvaluator.class)) {
      if (task.enabled()
          && task.configuredEvaluator().evaluator() instanceof BeatEvaluator evaluator) {
        long periodCount = task.cadence().periodsIn(composite.cadence());
        maxTime =
            maxTime.plus(
                evaluator.mostTime().orElse(task.cadence().longest()).multipliedBy(periodCount));
      }
    }
    return maxTime;
  }

  /** A task that is derived from others, and has no zone, inherits the first zone among them. */
  ZoneSetting findZone(TaskDefinition task) {
    return listWithSources(task, Evaluator.class).stream()
        .map(TaskDefinition::zone)
        .filter(zone -> !zone.equals(ZoneSetting.DEFAULT))
        .findFirst()
        .orElse(ZoneSetting.DEFAULT);
  }

  /**
   * Returns {@code task} and its sources, breadth first, descending through evaluators of that
   * type.
   */
  private List<TaskDefinition> listWithSources(TaskDefinition task, Class<?> evaluatorType) {
    List<TaskDefinition> tasks = new ArrayList<>(List.of(task));
    Set<String> visited = new HashSet<>();
    for (int index = 0; index < tasks.size(); index++) {
      if (evaluatorType.isInstance(tasks.get(index).configuredEvaluator().evaluator())) {
        tasks.get(index).getSourceKeys().stream()
            .filter(visited::add)
            .flatMap(key -> find(key).stream())
            .forEach(tasks::add);
      }
    }
    return tasks;
  }

  /**
   * Every tenant of a task must have its dependencies, or it could not finish and would see their
   * keys. In one tenant's view, each task that exists is available.
   */
  private TaskDefinition getDependency(TaskDefinition task, String field, String key) {
    TaskDefinition dependency =
        find(key)
            .orElseThrow(() -> new Invalid(field, "names '" + key + "', which does not exist."));
    if (catalog.findTenantId().isEmpty()
        && !dependency.allowedTenants().covers(task.allowedTenants())) {
      throw new Invalid(
          field, "names '" + key + "', which is not available in all of this task's domains.");
    }
    return dependency;
  }

  private Optional<TaskDefinition> find(String key) {
    return catalog.find(key).map(Task::definition);
  }
}
