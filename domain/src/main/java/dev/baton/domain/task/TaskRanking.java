package dev.baton.domain.task;

import static java.util.Objects.requireNonNull;

import dev.baton.domain.time.Cadence;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The position of each task in the graph of current definitions. The shared tasks have one ranking.
 * A tenant's ranking extends it, with those of its own tasks that do not fit a shared node, and the
 * tasks that depend on them.
 */
final class TaskRanking {
  /**
   * A task's position, and a summary of its sources.
   *
   * @param rank is greater than that of each task on which it depends
   */
  record Node(
      int rank,
      int nestingDepth,
      boolean isRepeating,
      boolean isExpiring,
      boolean hasRepeatingDescendant,
      boolean hasExpiringSource) {
    /** The node of a task that does not exist, is in a cycle, or depends on one. */
    static final Node UNRANKED = new Node(Integer.MAX_VALUE, 0, false, false, false, false);
  }

  private final Map<String, Node> nodes = new HashMap<>();
  private final Map<String, Node> sharedNodes;

  private TaskRanking(Map<String, Node> sharedNodes, Map<String, Task> tasks) {
    this.sharedNodes = sharedNodes;
    tasks.keySet().forEach(key -> nodes.put(key, Node.UNRANKED));
    rankTopologically(tasks);
  }

  static TaskRanking ofShared(Map<String, Task> sharedTasks) {
    return new TaskRanking(Map.of(), sharedTasks);
  }

  /** Returns the ranking in which {@code tasks} replace the shared tasks that have their keys. */
  TaskRanking extend(Map<String, Task> tasks) {
    return new TaskRanking(nodes, tasks);
  }

  /**
   * Returns true if {@code task} can use the node of its key, so that no dependant needs a new one.
   */
  boolean fitsNode(Task task) {
    Node node = getNode(task.getKey().value());
    return !node.equals(Node.UNRANKED)
        && task.definition().getDependencyKeys().stream()
            .allMatch(key -> getNode(key).rank < node.rank)
        && createNode(task, node.rank).equals(node);
  }

  Node getNode(String key) {
    Node node = nodes.get(key);
    return node != null ? node : sharedNodes.getOrDefault(key, Node.UNRANKED);
  }

  /** Ranks each task after all that it depends on, by Kahn's algorithm. */
  private void rankTopologically(Map<String, Task> tasks) {
    Map<String, Integer> unrankedCounts = new HashMap<>();
    Map<String, List<String>> dependants = new HashMap<>();
    Deque<String> ready = new ArrayDeque<>();
    tasks.forEach((key, task) -> {
      List<String> dependencies =
          task.definition().getDependencyKeys().stream().filter(tasks::containsKey).toList();
      dependencies.forEach(
          dependency -> dependants.computeIfAbsent(dependency, _ -> new ArrayList<>()).add(key));
      unrankedCounts.put(key, dependencies.size());
      if (dependencies.isEmpty()) {
        ready.add(key);
      }
    });
    for (int rank = sharedNodes.size(); !ready.isEmpty(); rank++) {
      String key = ready.remove();
      nodes.put(key, createNode(requireNonNull(tasks.get(key)), rank));
      for (String dependant : dependants.getOrDefault(key, List.of())) {
        if (unrankedCounts.merge(dependant, -1, Integer::sum) == 0) {
          ready.add(dependant);
        }
      }
    }
  }

  /** The nodes of the task's sources must exist already. */
  private Node createNode(Task task, int rank) {
    List<Node> sources =
        task.definition().getSourceKeys().stream()
            .map(this::getNode)
            .filter(node -> !node.equals(Node.UNRANKED))
            .toList();
    return new Node(
        rank,
        sources.stream().mapToInt(source -> source.nestingDepth + 1).max().orElse(0),
        task.getCadence() != Cadence.ONCE,
        task.findValidityPolicy().isPresent(),
        sources.stream().anyMatch(source -> source.isRepeating || source.hasRepeatingDescendant),
        sources.stream().anyMatch(Node::isExpiring));
  }
}
