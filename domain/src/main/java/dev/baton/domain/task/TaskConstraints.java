package dev.baton.domain.task;

import dev.baton.domain.TextValidator;
import java.util.List;
import java.util.Optional;

/**
 * The constraints between a task and other tasks, independent of its evaluator.
 *
 * @param prerequisites the tasks that must be completed before this one is unlocked
 * @param exclusiveGroup the name of a group in which each instant is credited to only one task
 */
public record TaskConstraints(List<TaskKey> prerequisites, Optional<String> exclusiveGroup) {
  public static final TaskConstraints NONE = new TaskConstraints(List.of(), Optional.empty());
  public static final int MAX_PREREQUISITES = 1000;

  public TaskConstraints {
    prerequisites = prerequisites.stream().distinct().toList();
    exclusiveGroup =
        exclusiveGroup.map(group -> TextValidator.normalizeName("exclusive", group, 64));
  }
}
