package dev.baton.bootstrap.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.baton.bootstrap.faults.PostgresServer;
import dev.baton.bootstrap.support.Node;
import dev.baton.domain.TestClock;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Tests one node during outages of a real PostgreSQL server. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OutageIT {
  private final TestClock clock = new TestClock();
  @AutoClose private PostgresServer cluster;
  private Node node;

  @BeforeAll
  void startServers() throws IOException {
    cluster = new PostgresServer();
    node = Node.start(cluster.getDatabase(), clock);
  }

  @AfterAll
  void stopNode() {
    if (node != null) {
      node.close();
    }
  }

  @Test
  void losesNoTimeWhileDatabaseIsStopped() {
    assertNoTimeLostDuringOutage(cluster::stop, cluster::start);
  }

  @Test
  void losesNoTimeWhileDatabaseIsSuspended() {
    assertNoTimeLostDuringOutage(cluster::suspend, cluster::resume);
  }

  /**
   * If each request waited for a connection sequentially, the last would exceed the client's
   * one-minute timeout.
   */
  @Test
  void requestsFailFastWhileDatabaseIsDown() {
    cluster.stop();
    try {
      List<CompletableFuture<ApiResponse>> calls =
          IntStream.range(0, 400)
              .mapToObj(n ->
                  CompletableFuture.supplyAsync(
                      () -> node.api().asUser("user-" + n).get("/api/growth/points"),
                      runnable -> new Thread(runnable).start()))
              .toList();
      calls.forEach(call -> call.join().assertProblem(503, "storage_unavailable"));
    } finally {
      cluster.start();
      awaitRecovery();
    }
  }

  private void assertNoTimeLostDuringOutage(Runnable startOutage, Runnable endOutage) {
    ApiClient user = node.api().asUser(ApiClient.generateName("user"));
    ApiResponse reply =
        user.startSession(
                user.defineTask(
                    "{'evaluator':'dwell','period':'ONCE','points':10,'need_seconds':30}"))
            .assertOk();
    double initialFailureCount = getFailedSaveCount();

    startOutage.run();
    try {
      for (int heartbeat = 1; heartbeat <= 2; heartbeat++) {
        clock.advance(10_000);
        reply = user.sendHeartbeat(reply).assertOk();
        assertThat(reply.getLong("accumulated_ms")).isEqualTo(heartbeat * 10_000L);
      }
      clock.advance(10_000);
      reply = user.sendHeartbeat(reply);
      reply.assertProblem(503, "storage_unavailable");
      assertThat(Long.parseLong(reply.findHeader("retry-after").orElseThrow())).isBetween(1L, 14L);
      assertThat(getFailedSaveCount()).isEqualTo(initialFailureCount + 1);
      for (String probe : List.of("", "/liveness", "/readiness")) {
        assertThat(user.get("/actuator/health" + probe).assertOk().getText("status"))
            .isEqualTo("UP");
      }
    } finally {
      endOutage.run();
      awaitRecovery();
    }

    // This gap is not credited, so all 30 seconds must come from the token in the 503 response.
    clock.advance(Duration.ofMinutes(10));
    assertThat(user.sendHeartbeat(reply).assertOk().getText("today_status")).isEqualTo("done");
    assertThat(user.getBalance()).isEqualTo(10);
  }

  private double getFailedSaveCount() {
    return MetricsScrape.of(node.api()).getValue("baton_saves_total{result=\"failed\"}");
  }

  private void awaitRecovery() {
    await()
        .atMost(Duration.ofMinutes(1))
        .during(Duration.ofSeconds(1))
        .until(() -> node.api().asUser("anyone").get("/api/growth/points").status() == 200);
  }
}
