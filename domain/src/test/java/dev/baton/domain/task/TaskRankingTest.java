package dev.baton.domain.task;

import static dev.baton.domain.TaskFixtures.DEFAULT_ZONE;
import static dev.baton.domain.TaskFixtures.LESSON_TASK;
import static dev.baton.domain.TaskFixtures.createTask;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TaskRankingTest {
  private static final int KEY_COUNT = 8;

  @Test
  void keepsTheSharedRanksIfAnOwnTaskFitsTheNodeOfTheSharedOne() {
    Task dependant = createTask(LESSON_TASK + "task_key=next requires=intro");
    TaskCatalog catalog =
        new TaskCatalog(
            DEFAULT_ZONE,
            Stream.of(
                createTask(LESSON_TASK + "task_key=intro"),
                dependant,
                createOwnTask(LESSON_TASK + "task_key=intro need_seconds=5")));

    assertThat(catalog.forTenant("acme").getGraph().getTopologicalRank(dependant.id()))
        .isEqualTo(catalog.getGraph().getTopologicalRank(dependant.id()));
  }

  @Test
  void ranksATenantsTasksAsIfTheyWereTheOnlyOnes() {
    Random random = new Random(1);
    for (int round = 0; round < 500; round++) {
      List<Task> storedTasks = new ArrayList<>();
      List<Task> flattenedTasks = new ArrayList<>();
      for (int index = 0; index < KEY_COUNT; index++) {
        String spec = generateSpec(random, index, index);
        storedTasks.add(createTask(spec));
        if (random.nextInt(3) == 0) {
          // An own task can depend on any key, so it can close a cycle.
          spec = generateSpec(random, index, random.nextBoolean() ? index : KEY_COUNT);
          storedTasks.add(createOwnTask(spec));
        }
        flattenedTasks.add(createTask(spec));
      }
      assertEquivalentRanking(
          new TaskCatalog(DEFAULT_ZONE, storedTasks.stream()).forTenant("acme"),
          new TaskCatalog(DEFAULT_ZONE, flattenedTasks.stream()));
    }
  }

  private static void assertEquivalentRanking(TaskCatalog actual, TaskCatalog expected) {
    TaskGraph graph = actual.getGraph();
    for (Task task : actual.streamAll().toList()) {
      assertThat(summarizeNode(graph, task))
          .isEqualTo(summarizeNode(expected.getGraph(), expected.getTask(task.getKey())));
      if (!graph.reachesCycle(task)) {
        for (String key : task.definition().getDependencyKeys()) {
          assertThat(graph.getTopologicalRank(actual.getTask(new TaskKey(key)).id()))
              .isLessThan(graph.getTopologicalRank(task.id()));
        }
      }
    }
  }

  private static List<Object> summarizeNode(TaskGraph graph, Task task) {
    return List.of(
        graph.reachesCycle(task),
        graph.getNestingDepth(task),
        graph.hasRepeatingDescendant(task),
        graph.hasExpiringSource(task));
  }

  /** Returns a task whose dependencies have indexes below {@code dependencyBound}. */
  private static String generateSpec(Random random, int index, int dependencyBound) {
    String dependencies =
        dependencyBound == 0
            ? ""
            : random
                .ints(random.nextInt(3), 0, dependencyBound)
                .filter(other -> other != index)
                .distinct()
                .mapToObj(other -> "task" + other)
                .collect(joining(","));
    String evaluator =
        !dependencies.isEmpty() && random.nextBoolean()
            ? "evaluator=all period=ONCE points=1 of=" + dependencies
            : LESSON_TASK + "requires=" + dependencies;
    String variant = List.of("", "", "period=DAILY", "valid_for_days=30").get(random.nextInt(4));
    return "%s task_key=task%d %s".formatted(evaluator, index, variant);
  }

  private static Task createOwnTask(String spec) {
    Task task = createTask(spec + " domains=acme");
    return new Task(
        new TaskId(task.getKey(), 2),
        task.definition(),
        task.owner(),
        task.zoneHistory(),
        0,
        TaskHistory.NONE);
  }
}
