package dev.baton.bootstrap.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.baton.bootstrap.support.Jar;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Tests the packaged jar after {@code kill -9}. The tests use the system clock, and make no timing
 * assertions.
 */
@Tag("slow")
class CrashIT {

  /**
   * To create the fixture, version 0.1.0 granted ada a point every 500 ms and was killed after the
   * 150th response.
   */
  @Test
  void recoversFileFromCrashOfOlderVersion(@TempDir Path directory) throws IOException {
    try (InputStream crashed =
        new GZIPInputStream(CrashIT.class.getResourceAsStream("/crashed/0.1.0.mv.db.gz"))) {
      Files.copy(crashed, directory.resolve("baton.mv.db"));
    }
    String url = "jdbc:h2:" + directory.resolve("baton") + ";USER=sa";

    try (Jar jar =
        Jar.start(new TestDatabase(url, List.of("--spring.datasource.url=" + url), () -> {}))) {
      assertThat(jar.api().asUser("ada").getBalance()).isEqualTo(150);
    }
  }

  @Test
  void keepsAcknowledgedAwardAndAcceptsOldTokenAfterKill() {
    try (TestDatabase file = TestDatabase.createH2()) {
      ApiResponse session;
      try (Jar jar = Jar.start(file)) {
        ApiClient user = jar.api().asUser("user");
        session =
            user.startSession(
                    user.defineTask(
                        "{'evaluator':'dwell','period':'ONCE','points':100,'need_seconds':1,'max_gap_ms':600000}"))
                .assertOk();
        List<String> tasks =
            IntStream.range(0, 20)
                .mapToObj(
                    i -> user.defineTask("{'evaluator':'checkin','period':'ONCE','points':1}"))
                .toList();
        tasks.forEach(task -> user.post("/api/growth/tasks/" + task + "/check-ins", "").assertOk());
        jar.kill();
      }

      try (Jar jar = Jar.start(file)) {
        assertThat(jar.api().asUser("user").getBalance()).isEqualTo(20);
        assertThat(jar.api().sendHeartbeat(session).assertOk().getText("outcome"))
            .isEqualTo("completed");
      }
    }
  }

  @Test
  void concurrentlyStartedNodesShareSessionAndSurvivePeerKill() {
    String tasks = "--baton.tasks-file=classpath:demo/tasks.yaml";
    try (TestDatabase database = TestDatabase.createPostgres();
        Jar first = Jar.launch(Jar.findFreePort(), database, tasks);
        Jar second = Jar.launch(Jar.findFreePort(), database, tasks)) {
      List<ApiClient> nodes =
          new ArrayList<>(List.of(first.awaitReady().api(), second.awaitReady().api()));
      assertThat(nodes)
          .allSatisfy(node ->
              assertThat(node.asBackend().get("/api/admin/tasks").getNode("items")).hasSize(9));
      String task =
          first
              .api()
              .defineTask(
                  "{'evaluator':'dwell','period':'ONCE','points':10,'need_seconds':6,'max_gap_ms':60000}");
      ApiResponse reply = second.api().asUser("user").startSession(task).assertOk();
      for (int heartbeat = 0; heartbeat < 6; heartbeat++) {
        reply = nodes.get(heartbeat % 2).sendHeartbeat(reply, "save", heartbeat == 2).assertOk();
      }
      assertThat(reply.getText("today_status")).isEqualTo("todo");

      first.kill();

      AtomicReference<ApiResponse> latest = new AtomicReference<>(reply);
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() ->
              latest
                  .updateAndGet(last -> second.api().sendHeartbeat(last).assertOk())
                  .getText("today_status")
                  .equals("done"));
      assertThat(second.api().sendHeartbeat(reply).getText("outcome")).isEqualTo("already_done");
      assertThat(second.api().asUser("user").getBalance()).isEqualTo(10);
    }
  }
}
