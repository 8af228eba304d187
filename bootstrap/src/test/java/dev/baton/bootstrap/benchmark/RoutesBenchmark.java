package dev.baton.bootstrap.benchmark;

import static dev.baton.bootstrap.benchmark.Measurements.printRow;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.ConcurrentCalls;
import dev.baton.bootstrap.support.Jar;
import dev.baton.bootstrap.support.Node;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Measures every route that accesses storage, on a small database and on large ones, with
 * interleaved requests.
 */
class RoutesBenchmark {
  private static final String[] SETTINGS = {"-Xmx256m", "--baton.limits.burst=1000000"};
  private static final int WARM_UP_ROUNDS = 100;
  private static final int SAMPLES = 21;

  private interface Stopwatch {
    ApiResponse call(String route, Supplier<ApiResponse> request);
  }

  private record Scenario(String name, ApiClient api, String user) {}

  @ParameterizedTest
  @ValueSource(strings = {"h2", "postgres"})
  void measuresRouteLatencies(String databaseType) throws Exception {
    try (TestDatabase small = TestDatabase.create(databaseType);
        TestDatabase large = TestDatabase.create(databaseType);
        TestDatabase wide = TestDatabase.create(databaseType)) {
      try (Jar smallJar = startSeededJar(small, 1000, 10);
          Jar largeJar = startSeededJar(large, 1_000_000, 10);
          Jar wideJar = startSeededJar(wide, 1000, 5000)) {
        measureExportInSmallHeap(largeJar);
        Stream.of(smallJar, largeJar, wideJar)
            .forEach(jar ->
                IntStream.range(0, WARM_UP_ROUNDS)
                    .forEach(i ->
                        callAllRoutes(
                            new Scenario("", jar.api(), "user-0"), i, new Measurements())));
        List<Scenario> scenarios =
            List.of(
                new Scenario("small", smallJar.api(), "user-1"),
                new Scenario("large", largeJar.api(), "user-1"),
                new Scenario("wide", wideJar.api(), "user-1"),
                new Scenario("heavy", largeJar.api(), "heavy"));
        Measurements times = new Measurements();
        IntStream.range(0, SAMPLES)
            .forEach(i -> scenarios.forEach(scenario -> callAllRoutes(scenario, i, times)));

        printRow(
            "Route on " + databaseType,
            "ms",
            "1,000,000 completions",
            "5,000 tasks",
            "Ten times the history");
        times.getNames().stream()
            .filter(name -> name.endsWith("small"))
            .map(name -> name.replace("small", ""))
            .forEach(route -> {
              double base = times.getMedian(route + "small");
              printRow(
                  route,
                  base,
                  times.getMedian(route + "large") / base,
                  times.getMedian(route + "wide") / base,
                  times.getMedian(route + "heavy") / times.getMedian(route + "large"));
            });
        printRow("Completions/s on " + databaseType, measureCompletionRate(largeJar.api()));
      }
    }
  }

  private static Jar startSeededJar(TestDatabase database, int completions, int tasks)
      throws Exception {
    Path file =
        Files.createDirectories(Path.of("target", "benchmark"))
            .resolve("tasks-" + tasks + ".yaml")
            .toAbsolutePath();
    String otherTasks =
        """
        tasks:
        - {task_key: x-quick, evaluator: dwell, period: DAILY, points: 1, need_seconds: 1, max_gap_ms: 600000}
        - {task_key: x-hello, evaluator: checkin, period: DAILY, points: 1}
        - {task_key: x-quiz, evaluator: count, period: DAILY, points: 1, event: passed, need_count: 999}
        - {task_key: x-visits, evaluator: visits, period: ONCE, points: 1, need_count: 500, need_seconds: 9}
        """;
    String lesson =
        "- {task_key: task-%d, evaluator: dwell, period: DAILY, points: 1, need_seconds: 3000,"
            + " position: 1}\n";
    Files.writeString(
        file,
        otherTasks
            + buildCourseYaml(200)
            + buildCourseYaml(1000)
            + IntStream.range(0, tasks).mapToObj(lesson::formatted).collect(joining()));
    try (Node migrated =
        Node.start(database, Clock.tickMillis(ZoneOffset.UTC), "--baton.tasks-file=" + file)) {
      assertThat(migrated.context().isRunning()).isTrue();
    }
    DatabaseSeeder.insertCompletions(database, completions);
    return Jar.start(database, "-XX:TieredStopAtLevel=4", SETTINGS[0], SETTINGS[1]);
  }

  /**
   * Returns the YAML for the lessons, a course that requires all of them, and a task that totals
   * their time.
   */
  private static String buildCourseYaml(int lessons) {
    List<String> keys = IntStream.range(0, lessons).mapToObj(i -> "l" + lessons + "-" + i).toList();
    return keys.stream()
            .map(
                "- {task_key: %s, evaluator: dwell, period: ONCE, points: 1, need_seconds: 3000}\n"
                    ::formatted)
            .collect(joining())
        + "- {task_key: y-all%d, evaluator: all, period: ONCE, points: 1, of: %s}\n"
            .formatted(lessons, keys)
        + "- {task_key: y-total%d, evaluator: total, period: YEARLY, points: 1, need_seconds: 9000, of: %s}\n"
            .formatted(lessons, keys);
  }

  private static void callAllRoutes(Scenario scenario, int i, Measurements times) {
    Stopwatch stopwatch =
        (route, call) -> {
          long start = System.nanoTime();
          ApiResponse reply = call.get().assertOk();
          times.add(route + scenario.name, (System.nanoTime() - start) / 1e6);
          return reply;
        };
    ApiClient user = scenario.api.asUser(scenario.user);
    ApiClient backend = scenario.api.asBackend();
    String userPath = "/api/admin/users/" + scenario.user;
    String newUserId = ApiClient.generateName("stranger");
    ApiClient newUser = scenario.api.asUser(newUserId);
    stopwatch.call("List 10 tasks", () -> user.get("/api/growth/tasks?limit=10"));
    stopwatch.call("Read a task", () -> user.get("/api/growth/tasks/task-1"));
    ApiResponse started = stopwatch.call("Start", () -> user.startSession("task-1"));
    stopwatch.call("Balance", () -> user.get("/api/growth/points"));
    stopwatch.call("Ledger page", () -> user.get("/api/growth/points/entries"));
    stopwatch.call("Saving beat", () -> user.sendHeartbeat(started, "save", true));
    stopwatch.call("First check-in", () -> newUser.post("/api/growth/tasks/x-hello/check-ins", ""));
    stopwatch.call("Erase", () -> backend.send("DELETE", "/api/admin/users/" + newUserId, ""));
    stopwatch.call(
        "Event",
        () ->
            backend.post(
                "/api/admin/events",
                Map.of("event_id", newUserId, "name", "passed", "iam_id", scenario.user)));
    stopwatch.call(
        "Spend",
        () ->
            backend
                .withHeader("Idempotency-Key", newUserId)
                .post(userPath + "/points", Map.of("amount", -1, "reason", "Mug")));
    stopwatch.call(
        "Waive",
        () ->
            backend.post(
                userPath + "/waivers",
                Map.of(
                    "task_key",
                    "x-hello",
                    "reason",
                    "Asked",
                    "at",
                    Instant.now().minus(Duration.ofDays(200 + i)).toEpochMilli())));
    stopwatch.call("User's record", () -> backend.get(userPath));
    stopwatch.call(
        "Spans of a period",
        () ->
            backend.get(
                userPath
                    + "/spans?task_key=task-1&period_start="
                    + LocalDate.now(ZoneOffset.UTC).minusDays(2)));
    stopwatch.call("List 10 definitions", () -> backend.get("/api/admin/tasks?limit=10"));
    stopwatch.call(
        "Define a task",
        () ->
            backend.put(
                "/api/admin/tasks/z-edited",
                Map.of("evaluator", "checkin", "period", "ONCE", "points", i)));
    stopwatch.call("Chart", () -> backend.get("/api/admin/tasks/task-1/completions-per-day"));
    stopwatch.call("Start in a course of 200", () -> user.startSession("l200-1"));
    ApiResponse inCourse =
        stopwatch.call("Start in a course of 1,000", () -> user.startSession("l1000-" + i % 1000));
    stopwatch.call("Save in a course of 1,000", () -> user.sendHeartbeat(inCourse, "save", true));
    ApiResponse visit =
        user.post("/api/growth/tasks/x-visits/sessions", Map.of("case_id", newUserId));
    stopwatch.call("Save a visit", () -> user.sendHeartbeat(visit, "save", true));
    stopwatch.call("List 500 tasks", () -> user.get("/api/growth/tasks?limit=500"));
    stopwatch.call("10 receipts", () -> user.get("/api/growth/completions?limit=10"));
    stopwatch.call("List users", () -> backend.get("/api/admin/users"));
    stopwatch.call(
        "Who has not finished", () -> backend.get("/api/admin/tasks/task-1/progress?status=todo"));
    stopwatch.call("Actions", () -> backend.get("/api/admin/actions?domain_id=default"));
    stopwatch.call("Failed webhooks", () -> backend.get("/api/admin/webhooks/failures"));
  }

  /**
   * Measures completing heartbeats per second, for different users on 16 threads. The first batch
   * is a warm-up.
   */
  private static double measureCompletionRate(ApiClient api) throws InterruptedException {
    double rate = 0;
    for (int batch = 0; batch < 2; batch++) {
      List<List<ApiResponse>> sessions =
          ConcurrentCalls.runAll(
              16,
              client ->
                  IntStream.range(0, 150)
                      .mapToObj(i ->
                          api.asUser(ApiClient.generateName("finisher"))
                              .startSession("x-quick")
                              .assertOk())
                      .toList());
      Thread.sleep(1000);
      long start = System.nanoTime();
      List<List<String>> outcomes =
          ConcurrentCalls.runAll(
              16,
              client ->
                  sessions.get(client).stream()
                      .map(session -> api.sendHeartbeat(session).assertOk().getText("outcome"))
                      .toList());
      rate = 16 * 150 / ((System.nanoTime() - start) / 1e9);
      assertThat(outcomes.stream().flatMap(List::stream)).containsOnly("completed");
    }
    return rate;
  }

  private static void measureExportInSmallHeap(Jar jar) throws Exception {
    printRow("Ledger rows exported", "Seconds");
    for (int rows : List.of(100_000, 250_000, 500_000, 1_000_000)) {
      URI address =
          URI.create(
              jar.api().baseUri()
                  + "/api/admin/exports/ledger.csv?to="
                  + Instant.parse("2026-01-01T00:00:00Z").plusSeconds(rows));
      long start = System.nanoTime();
      try (Stream<String> lines =
          HttpClient.newHttpClient()
              .send(
                  HttpRequest.newBuilder(address)
                      .header("Authorization", "Bearer " + ApiClient.API_KEY)
                      .build(),
                  HttpResponse.BodyHandlers.ofLines())
              .body()) {
        assertThat(lines.count()).isEqualTo(rows + 1);
      }
      printRow(rows, (System.nanoTime() - start) / 1e9);
    }
  }
}
