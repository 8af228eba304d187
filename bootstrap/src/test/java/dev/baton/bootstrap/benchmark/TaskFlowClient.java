package dev.baton.bootstrap.benchmark;

import dev.baton.application.ConcurrentCalls;
import dev.baton.bootstrap.benchmark.peers.TaskPeer;
import dev.baton.web.support.ApiClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * Simulates returning users who each complete a task, over 16 connections: read the task, start a
 * session, send heartbeats, complete it, and read it again. Every reply is checked. The non-saving
 * heartbeats are sent without delay, and the last one after the task's required two seconds, which
 * costs the server the same as waiting between them.
 */
record TaskFlowClient(int port) {
  private static final int CONNECTIONS = 16;
  private static final int BATCH_COUNT = 4;
  private static final List<String> JWTS =
      IntStream.range(0, 4000)
          .mapToObj(i -> ApiClient.signJwt(ApiClient.createClaims("reader-" + i)))
          .toList();

  /**
   * The workload sizes. A lesson longer than five minutes is saved halfway, as Baton does by
   * default.
   */
  enum Workload {
    THIRTY_SECONDS(4000, 5),
    TEN_MINUTES(512, 119);

    final int userCount;
    final int heartbeatCount;

    Workload(int userCount, int heartbeatCount) {
      this.userCount = userCount;
      this.heartbeatCount = heartbeatCount;
    }
  }

  /**
   * Interleaves the servers in batches of a quarter of the users, so that a temporary slowdown
   * affects all servers.
   */
  static void runWorkload(List<TaskFlowClient> servers, Workload workload, String task) {
    List<Runnable> finalSteps = new ArrayList<>();
    for (int from = 0; from < workload.userCount; from += workload.userCount / BATCH_COUNT) {
      List<String> users = JWTS.subList(from, from + workload.userCount / BATCH_COUNT);
      servers.forEach(server -> finalSteps.add(server.startTasks(users, workload, task)));
    }
    AsyncClient.completeAfter(TaskPeer.REQUIRED_MS).join();
    finalSteps.forEach(Runnable::run);
  }

  /** Runs every step before the last heartbeat, and returns a runnable for the remaining steps. */
  private Runnable startTasks(List<String> users, Workload workload, String task) {
    String path = "/api/growth/tasks/" + task;
    Map<String, String> latestReplies = new ConcurrentHashMap<>();
    forEachUser(
        users,
        (connection, user) -> {
          assertContains("\"todo\"", connection.sendRequest(path, user, ""));
          String reply =
              connection.sendRequest(
                  path + "/sessions", user, "{\"case_id\":\"c5f78fbd5a5e48d98857520b3c8f6565\"}");
          for (int heartbeat = 1; heartbeat <= workload.heartbeatCount; heartbeat++) {
            reply =
                assertContains(
                    "\"credited\"",
                    connection.sendHeartbeat(reply, heartbeat == 60 ? ",\"save\":true" : ""));
          }
          latestReplies.put(user, reply);
        });
    return () ->
        forEachUser(
            users,
            (connection, user) -> {
              assertContains(
                  "\"completed\"", connection.sendHeartbeat(latestReplies.get(user), ""));
              assertContains("\"done\"", connection.sendRequest(path, user, ""));
            });
  }

  private void forEachUser(List<String> users, BiConsumer<RawHttpConnection, String> steps) {
    ConcurrentCalls.runAll(
        CONNECTIONS,
        workerIndex -> {
          try (RawHttpConnection connection = new RawHttpConnection(port)) {
            for (int user = workerIndex; user < users.size(); user += CONNECTIONS) {
              steps.accept(connection, users.get(user));
            }
            return workerIndex;
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private static String assertContains(String expected, String reply) {
    if (!reply.contains(expected)) {
      throw new AssertionError("Expected " + expected + " in " + reply);
    }
    return reply;
  }
}
