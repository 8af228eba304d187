package dev.baton.bootstrap.faults;

import static org.awaitility.Awaitility.await;

import dev.baton.web.support.ApiClient;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Runs simulated users, each on its own thread, from construction until {@code close()}. */
final class UserSimulation implements AutoCloseable {
  private final List<SimulatedUser> users;
  private final List<CompletableFuture<Void>> userRuns;
  private final AcknowledgedWrites acknowledged;
  private volatile boolean running = true;

  UserSimulation(int userCount, List<ApiClient> nodes, AcknowledgedWrites acknowledged) {
    this.acknowledged = acknowledged;
    for (int task = 0; task < SimulatedUser.TASK_COUNT; task++) {
      Map<String, Object> fields =
          Map.of(
              "evaluator",
              "dwell",
              "period",
              "ONCE",
              "points",
              SimulatedUser.POINTS,
              "need_seconds",
              SimulatedUser.REQUIRED_MS / 1000,
              "max_gap_ms",
              SimulatedUser.MAX_GAP_MS);
      nodes.get(0).asBackend().put("/api/admin/tasks/read-" + task, fields).assertOk();
    }
    users =
        IntStream.range(0, userCount)
            .mapToObj(userIndex -> new SimulatedUser(userIndex, nodes, acknowledged))
            .toList();
    userRuns =
        users.stream()
            .map(user ->
                CompletableFuture.runAsync(
                    () -> user.runWhile(() -> running), runnable -> new Thread(runnable).start()))
            .toList();
  }

  /** Waits until the number of acknowledged awards has grown by a quarter of the user count. */
  void awaitAwards() {
    int targetCount = acknowledged.awards.size() + users.size() / 4;
    await().atMost(Duration.ofMinutes(2)).until(() -> acknowledged.awards.size() >= targetCount);
  }

  /**
   * Sends {@code adjustmentCount} point adjustments, 600 ms apart. Call it after {@code close()},
   * so that there are no other writes.
   */
  void sendSparseAdjustments(int adjustmentCount) {
    for (int index = 0; index < adjustmentCount; index++) {
      SimulatedUser.sleep(600);
      users.get(index % users.size()).adjustPoints();
    }
  }

  void readFinalProgress() {
    users.forEach(SimulatedUser::readFinalProgress);
  }

  @Override
  public void close() {
    running = false;
    userRuns.forEach(CompletableFuture::join);
  }
}
