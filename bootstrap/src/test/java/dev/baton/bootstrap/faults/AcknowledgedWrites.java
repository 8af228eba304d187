package dev.baton.bootstrap.faults;

import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The writes that were acknowledged to clients during a run. Times are epoch milliseconds. */
final class AcknowledgedWrites {
  record UserTask(String user, String task) {}

  record Award(UserTask userTask, long completedAt) {}

  record TimeSpan(UserTask userTask, long from, long to) {}

  record Adjustment(String user, String key, long amount) {}

  final Set<Award> awards = ConcurrentHashMap.newKeySet();
  final Set<TimeSpan> savedSpans = ConcurrentHashMap.newKeySet();
  final Set<Adjustment> adjustments = ConcurrentHashMap.newKeySet();
  final Map<UserTask, Long> firstStart = new ConcurrentHashMap<>();

  /** The progress that the API reports after the simulation has stopped. */
  final Map<UserTask, Long> finalProgress = new ConcurrentHashMap<>();

  /** Point adjustments whose client disconnected and never retried. */
  final Set<Adjustment> abandonedAdjustments = ConcurrentHashMap.newKeySet();

  final Set<String> keyIds = ConcurrentHashMap.newKeySet();
  final Queue<String> unexpectedResponses = new ConcurrentLinkedQueue<>();
  final Map<String, Long> counters = new ConcurrentHashMap<>();

  void incrementCounter(String counterName) {
    counters.merge(counterName, 1L, Long::sum);
  }
}
