package dev.baton.bootstrap.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.baton.application.ConcurrentCalls;
import dev.baton.bootstrap.support.Jar;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A minimal write workload that grants one point to each of 20 users. */
record PointGrants(Jar jar) {
  private static final int USER_COUNT = 20;

  ApiResponse grantToUser(int userIndex) {
    return jar.api()
        .asBackend()
        .withHeader("Idempotency-Key", ApiClient.generateName("gift"))
        .post(
            "/api/admin/users/user-" + userIndex + "/points",
            Map.of("amount", 1, "reason", "A gift"));
  }

  /** Sends all grants concurrently, so that every connection of the pool is used. */
  List<ApiResponse> grantToAll() {
    return ConcurrentCalls.runAll(USER_COUNT, this::grantToUser);
  }

  void awaitAllAccepted() {
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(() -> grantToAll().forEach(ApiResponse::assertOk));
  }

  /**
   * Asserts that grants are rejected, and that the log has exactly one more line than {@code
   * initialLog}.
   */
  void assertRejectedAndLoggedOnce(String initialLog, String cause) {
    for (int round = 0; round < 3; round++) {
      grantToAll().forEach(reply -> reply.assertProblem(503, "storage_unavailable"));
      SimulatedUser.sleep(600);
    }
    assertThat(jar.readOutput().substring(initialLog.length()).lines())
        .singleElement()
        .asString()
        .containsPattern("The database is unavailable: .*(" + cause + ")");
  }
}
