package dev.baton.bootstrap.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.baton.application.ConcurrentCalls;
import dev.baton.bootstrap.faults.RawHttpRequest;
import dev.baton.bootstrap.support.Jar;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import tools.jackson.databind.JsonNode;

/** Tests the resource limits on a jar with a 128 MB heap that exits on {@code OutOfMemoryError}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("slow")
class SmallHeapIT {
  private static final String HEARTBEAT_PATH = "/api/growth/sessions/-/heartbeat";

  private final TestDatabase database = TestDatabase.createH2();
  private final Jar jar =
      Jar.start(
          database, "-Xmx128m", "-XX:+ExitOnOutOfMemoryError", "--baton.limits.idle-timeout=5s");
  private final ApiClient user = jar.api().asUser("ada");
  private final String task =
      user.defineTask("{'evaluator':'dwell','period':'ONCE','points':1,'need_seconds':9999}");

  @AfterEach
  void assertStillServing() {
    user.sendHeartbeat(user.startSession(task).assertOk(), "save", true).assertOk();
  }

  @AfterAll
  void stopJar() {
    jar.close();
    database.close();
  }

  @Test
  void rejectsOversizedInputAndNamesLimit() {
    user.post(HEARTBEAT_PATH, " ".repeat(64 * 1024 + 1)).assertProblem(413, "too_large");
    user.get("/" + "a".repeat(4096)).assertProblem(413, "too_large");
    user.withHeader("X-Padding", "a".repeat(32 * 1024))
        .get("/api/growth/points")
        .assertProblem(413, "too_large");
    assertThat(user.post(HEARTBEAT_PATH, "[".repeat(60_000)).assertProblem(400, "invalid_request"))
        .contains("8 levels");
    assertThat(
            user.get("/api/growth/points/entries?limit=501").assertProblem(400, "invalid_request"))
        .contains("limit", "500");
    ApiResponse longCase =
        user.post("/api/growth/tasks/" + task + "/sessions", Map.of("case_id", "a".repeat(129)));
    assertThat(longCase.assertProblem(400, "invalid_request")).contains("case_id", "128");
    Map<String, Integer> nineReadings =
        IntStream.range(0, 9).boxed().collect(toMap(n -> "r" + n, n -> n));
    assertThat(
            user.sendHeartbeat(user.startSession(task), "readings", nineReadings)
                .assertProblem(400, "invalid_request"))
        .contains("readings", "8");
  }

  @Test
  void handlesConcurrentMaximumSizeBodies() {
    String body = "{\"readings\":[" + "{},".repeat(21_000) + "{}]}";
    IntStream.range(0, 200)
        .mapToObj(n ->
            CompletableFuture.supplyAsync(
                () -> user.post(HEARTBEAT_PATH, body), runnable -> new Thread(runnable).start()))
        .toList()
        .forEach(reply -> reply.join().assertProblem(400, "invalid_request"));
  }

  @Test
  void tenUsersListFiveHundredTasksWithThousandCasesEach() {
    List<String> cases = IntStream.range(0, 1000).mapToObj("case-%020d"::formatted).toList();
    for (int n = 0; n < 500; n++) {
      user.asBackend()
          .put(
              "/api/admin/tasks/wide-" + n,
              Map.of(
                  "evaluator",
                  "dwell",
                  "period",
                  "ONCE",
                  "points",
                  1,
                  "need_seconds",
                  9,
                  "cases",
                  cases))
          .assertOk();
    }

    List<Integer> listedCounts =
        ConcurrentCalls.runAll(
            10,
            n -> {
              int count = 0;
              for (String cursor = ""; cursor != null; ) {
                JsonNode page =
                    user.asUser("lister-" + n)
                        .get("/api/growth/tasks?limit=500&cursor=" + cursor)
                        .assertOk()
                        .parseJson();
                count += page.get("items").size();
                cursor = page.get("next_cursor").stringValue(null);
              }
              return count;
            });

    assertThat(listedCounts).containsOnly(501);
  }

  @Test
  void limitsStalledExportsToTenAndReleasesPermits() throws IOException {
    String reason = "x".repeat(1000);
    ConcurrentCalls.runAll(
        8,
        workerIndex ->
            IntStream.range(0, 1000)
                .mapToObj(n ->
                    user.asBackend()
                        .withHeader("Idempotency-Key", "" + n)
                        .post(
                            "/api/admin/users/user-" + workerIndex + "/points",
                            Map.of("amount", 1, "reason", reason))
                        .assertOk())
                .toList()
                .size());
    List<Socket> downloads = new ArrayList<>();
    while (downloads.size() < 100) {
      downloads.add(
          RawHttpRequest.send(user.asBackend(), "GET", "/api/admin/exports/ledger.csv", Map.of()));
    }

    List<String> statuses = new ArrayList<>();
    for (Socket download : downloads) {
      statuses.add(new String(download.getInputStream().readNBytes(12), UTF_8));
    }
    for (Socket download : downloads) {
      download.close();
    }

    assertThat(statuses)
        .containsOnly("HTTP/1.1 200", "HTTP/1.1 429")
        .filteredOn(status -> status.endsWith("200"))
        .hasSize(10);
    await().until(() -> user.asBackend().get("/api/admin/exports/time.csv").status() == 200);
  }

  @Test
  void closesIncompleteRequests() throws IOException {
    byte[] unfinished =
        ("POST "
                + HEARTBEAT_PATH
                + " HTTP/1.1\r\nContent-Length: 65000\r\n\r\n"
                + " ".repeat(60_000))
            .getBytes(UTF_8);
    List<Socket> sockets = new ArrayList<>();
    for (int n = 0; n < 500; n++) {
      sockets.add(new Socket(InetAddress.getLoopbackAddress(), jar.port()));
      sockets.get(n).getOutputStream().write(unfinished);
    }
    user.get("/api/growth/points").assertOk();
    for (Socket socket : sockets) {
      try (socket) {
        socket.setSoTimeout(60_000);
        assertThat(socket.getInputStream().read()).isEqualTo(-1);
      }
    }
  }
}
