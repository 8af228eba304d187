package dev.baton.bootstrap.benchmark;

import static dev.baton.bootstrap.benchmark.Measurements.printRow;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.baton.application.ConcurrentCalls;
import dev.baton.bootstrap.faults.PostgresServer;
import dev.baton.bootstrap.support.Node;
import dev.baton.domain.TestClock;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * One edit to a course of 100,000 learners, which completes it for a third of them, while other
 * users save. The jar has a 256 MB heap, and shares one core with its database. {@code
 * -Dbaton.learners}, {@code -Dbaton.saves-per-second} and {@code -Dbaton.baseline-seconds} change
 * the size.
 */
class ReevaluationBenchmark {
  private static final int LEARNER_COUNT = Integer.getInteger("baton.learners", 100_000);
  private static final int SAVES_PER_SECOND = Integer.getInteger("baton.saves-per-second", 100);
  private static final Duration BASELINE =
      Duration.ofSeconds(Integer.getInteger("baton.baseline-seconds", 30));
  private static final Duration JOB_TIMEOUT = Duration.ofMinutes(30);
  private static final int CONNECTION_COUNT = 16;
  private static final int SAVERS_PER_CONNECTION = 30;
  private static final int SEED_BATCH_SIZE = 10_000;
  private static final int BEAT_SECONDS = 300;

  /** Longer than a whole run, so that no saver completes a lesson. */
  private static final int LESSON_SECONDS = 2700;

  private static final List<String> LESSONS =
      IntStream.rangeClosed(1, 6).mapToObj(number -> "lesson-" + number).toList();

  /**
   * Learner n has studied the lessons in order for {@code STUDY_SECONDS[n % 6]}. The edit removes
   * the sixth lesson, which completes the course for those at indexes 3 and 4.
   */
  private static final List<Integer> STUDY_SECONDS =
      List.of(
          600,
          LESSON_SECONDS + 1200,
          3 * LESSON_SECONDS,
          5 * LESSON_SECONDS,
          5 * LESSON_SECONDS + 1200,
          6 * LESSON_SECONDS);

  /** The saves of one phase. */
  private record SaveResult(double perSecond, double p99Millis, long failureCount) {}

  /** One save. Its latency counts from when it was due, so a stall delays later saves too. */
  private record Sample(long latencyNanos, boolean succeeded) {}

  @Test
  void measureOnH2() throws Exception {
    try (TestDatabase database = TestDatabase.createH2()) {
      seedLearners(database);
      measureEdit("H2", database);
    }
  }

  @Test
  void measureOnPostgres() throws Exception {
    try (PostgresServer cluster = new PostgresServer()) {
      seedLearners(cluster.getDatabase());
      Server.pinToServerCore(cluster);
      measureEdit("PostgreSQL", cluster.getDatabase());
    }
  }

  private static void measureEdit(String databaseName, TestDatabase database) throws IOException {
    try (Server server = Server.startBaton(database, "-Xmx256m", "-XX:+ExitOnOutOfMemoryError")) {
      ApiClient backend = server.api().asBackend();
      await().atMost(JOB_TIMEOUT).until(() -> areJobsDone(backend));
      List<List<String>> sessions = startSessions(server);
      // The first phase warms up the JIT compiler.
      runSaves(server, sessions, BASELINE, () -> false);
      SaveResult before = runSaves(server, sessions, BASELINE, () -> false);

      AtomicBoolean finished = new AtomicBoolean();
      CompletableFuture<SaveResult> saves =
          CompletableFuture.supplyAsync(
              () -> runSaves(server, sessions, JOB_TIMEOUT, finished::get),
              Thread.ofPlatform()::start);
      long startNanos = System.nanoTime();
      try {
        defineCourse(backend, LESSONS.subList(0, 5));
        await()
            .atMost(JOB_TIMEOUT)
            .pollInterval(Duration.ofMillis(250))
            .until(() -> areJobsDone(backend));
      } finally {
        finished.set(true);
      }
      double jobSeconds = (System.nanoTime() - startNanos) / 1e9;
      SaveResult during = saves.join();

      ApiResponse jobs = backend.get("/api/admin/reevaluations?limit=1").assertOk();
      printRow(
          "Database", "Learners", "Users evaluated", "Completions", "Job, s", "Heap after, MB");
      printRow(
          databaseName,
          LEARNER_COUNT,
          jobs.getLong("items/0/user_count"),
          jobs.getLong("items/0/completion_count"),
          jobSeconds,
          server.measureHeapMegabytes());
      printRow("Saves", "Per second", "p99, ms", "Failures");
      printRow("Before the job", before.perSecond(), before.p99Millis(), before.failureCount());
      printRow("During the job", during.perSecond(), during.p99Millis(), during.failureCount());

      assertThat(jobs.getLong("items/0/failure_count")).isZero();
      assertThat(jobs.getLong("items/0/completion_count")).isEqualTo(countLearners(3, 4));
      for (String file : List.of("completions.csv", "ledger.csv")) {
        assertThat(
                backend
                    .get("/api/admin/exports/" + file + "?task_key=course")
                    .assertOk()
                    .body()
                    .lines()
                    .skip(1)
                    .count())
            .as("rows of the course in %s", file)
            .isEqualTo(countLearners(3, 5));
      }
    }
  }

  /** How many learners have a {@code STUDY_SECONDS} index from {@code first} to {@code last}. */
  private static long countLearners(int first, int last) {
    return IntStream.range(0, LEARNER_COUNT)
        .map(learner -> learner % STUDY_SECONDS.size())
        .filter(index -> index >= first && index <= last)
        .count();
  }

  private static boolean areJobsDone(ApiClient backend) {
    return !backend
        .get("/api/admin/reevaluations")
        .assertOk()
        .getNode("items")
        .findValuesAsString("status")
        .contains("running");
  }

  private static void defineCourse(ApiClient backend, List<String> lessons) {
    backend
        .put(
            "/api/admin/tasks/course",
            Map.of("evaluator", "all", "period", "ONCE", "points", 100, "of", lessons))
        .assertOk();
  }

  /** The start replies of the savers, who work on the course's first lesson, by connection. */
  private static List<List<String>> startSessions(Server server) {
    return ConcurrentCalls.runAll(
        CONNECTION_COUNT,
        connection ->
            IntStream.range(0, SAVERS_PER_CONNECTION)
                .mapToObj(saver ->
                    server
                        .api()
                        .asUser("saver-" + connection + "-" + saver)
                        .startSession(LESSONS.getFirst())
                        .assertOk()
                        .body())
                .collect(Collectors.toCollection(ArrayList::new)));
  }

  /** Saves at a fixed rate until {@code stopped} or {@code limit}, and updates {@code sessions}. */
  private static SaveResult runSaves(
      Server server, List<List<String>> sessions, Duration limit, BooleanSupplier stopped) {
    long startNanos = System.nanoTime();
    long endNanos = startNanos + limit.toNanos();
    long intervalNanos = 1_000_000_000L / SAVES_PER_SECOND;
    List<Sample> samples =
        ConcurrentCalls.runAll(
                CONNECTION_COUNT,
                connection -> {
                  List<String> replies = sessions.get(connection);
                  List<Sample> own = new ArrayList<>();
                  try (RawHttpConnection wire = new RawHttpConnection(server.port())) {
                    do {
                      long dueNanos =
                          startNanos
                              + ((long) own.size() * CONNECTION_COUNT + connection) * intervalNanos;
                      while (System.nanoTime() < dueNanos) {
                        LockSupport.parkNanos(dueNanos - System.nanoTime());
                      }
                      int saver = own.size() % replies.size();
                      String reply = wire.sendHeartbeat(replies.get(saver), ",\"save\":true");
                      own.add(
                          new Sample(
                              System.nanoTime() - dueNanos,
                              reply.contains("\"outcome\":\"credited\"")));
                      if (reply.contains("\"session_id\":\"")) {
                        replies.set(saver, reply);
                      }
                    } while (System.nanoTime() < endNanos && !stopped.getAsBoolean());
                  } catch (IOException e) {
                    throw new UncheckedIOException(e);
                  }
                  return own;
                })
            .stream()
            .flatMap(List::stream)
            .toList();
    double seconds = (System.nanoTime() - startNanos) / 1e9;
    long[] latencies = samples.stream().mapToLong(Sample::latencyNanos).sorted().toArray();
    long successCount = samples.stream().filter(Sample::succeeded).count();
    return new SaveResult(
        successCount / seconds,
        latencies[latencies.length * 99 / 100] / 1e6,
        samples.size() - successCount);
  }

  /** Records one learner for each {@code STUDY_SECONDS} through HTTP, and copies their rows. */
  private static void seedLearners(TestDatabase database) throws SQLException {
    TestClock clock = new TestClock();
    clock.set(Instant.now().minus(Duration.ofDays(7)).truncatedTo(ChronoUnit.SECONDS));
    // With this save-every a lesson has one span, which keeps the seeding short.
    try (Node node = Node.start(database, clock, "--baton.save-every=1h")) {
      ApiClient backend = node.api().asBackend();
      for (String lesson : LESSONS) {
        backend
            .put(
                "/api/admin/tasks/" + lesson,
                Map.of(
                    "evaluator",
                    "dwell",
                    "period",
                    "ONCE",
                    "points",
                    10,
                    "need_seconds",
                    LESSON_SECONDS,
                    "max_gap_ms",
                    600_000))
            .assertOk();
      }
      defineCourse(backend, LESSONS);
      await().atMost(JOB_TIMEOUT).until(() -> areJobsDone(backend));
      for (int index = 0; index < STUDY_SECONDS.size(); index++) {
        studyLessons(node.api().asUser("learner-" + index), clock, STUDY_SECONDS.get(index));
      }
    }
    try (Connection connection = database.connect();
        Statement sql = connection.createStatement()) {
      for (int first = STUDY_SECONDS.size(); first < LEARNER_COUNT; first += SEED_BATCH_SIZE) {
        copyLearners(sql, first, Math.min(first + SEED_BATCH_SIZE, LEARNER_COUNT) - 1);
      }
      sql.execute("analyze");
    }
  }

  /** Works through the lessons in order, with a beat every {@code BEAT_SECONDS}. */
  private static void studyLessons(ApiClient learner, TestClock clock, int totalSeconds) {
    for (int index = 0; index * LESSON_SECONDS < totalSeconds; index++) {
      ApiResponse session = learner.startSession(LESSONS.get(index)).assertOk();
      for (int remaining = Math.min(LESSON_SECONDS, totalSeconds - index * LESSON_SECONDS);
          remaining > 0;
          remaining -= BEAT_SECONDS) {
        clock.advance(Duration.ofSeconds(BEAT_SECONDS));
        session = learner.sendHeartbeat(session, "save", remaining <= BEAT_SECONDS).assertOk();
      }
    }
  }

  /** Inserts the learners {@code first} to {@code last} as copies of the recorded ones. */
  private static void copyLearners(Statement sql, int first, int last) throws SQLException {
    String templates =
        "generate_series(%d, %d) g(n) join accounts a on a.domain_id = 'default' and a.iam_id = 'learner-' || mod(n, %d)"
            .formatted(first, last, STUDY_SECONDS.size());
    // A multiplicative hash spreads the ids over 62 bits, as the server's random ones are spread.
    String accountId = "(mod(cast(n as bigint) * 2654435761, 4294967296) * 1073741824)";
    copyRows(sql, "accounts", "a", templates, Map.of("id", accountId, "iam_id", "'learner-' || n"));
    for (String table : List.of("standings", "completions", "stays", "ledger")) {
      copyRows(
          sql,
          table,
          "t",
          templates + " join " + table + " t on t.account_id = a.id",
          Map.of("id", "cast(n as bigint) * 1000000000 + t.id", "account_id", accountId));
    }
  }

  /** Copies every column of {@code alias}, except those that {@code overrides} has SQL for. */
  private static void copyRows(
      Statement sql, String table, String alias, String source, Map<String, String> overrides)
      throws SQLException {
    List<String> values = new ArrayList<>();
    try (ResultSet empty = sql.executeQuery("select * from " + table + " where 1 = 0")) {
      ResultSetMetaData columns = empty.getMetaData();
      for (int index = 1; index <= columns.getColumnCount(); index++) {
        String column = columns.getColumnName(index).toLowerCase(Locale.ROOT);
        values.add(overrides.getOrDefault(column, alias + "." + column));
      }
    }
    sql.execute(
        "insert into %s select %s from %s".formatted(table, String.join(", ", values), source));
  }
}
