package dev.baton.bootstrap.benchmark;

import static dev.baton.bootstrap.benchmark.Measurements.printRow;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.port.out.SessionTokenCodec;
import dev.baton.bootstrap.faults.PostgresServer;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.account.UserId;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.session.Session;
import dev.baton.domain.session.SessionIdentity;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.out.token.JwtSessionTokenCodec;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Measures heartbeat throughput while the database hangs, and heap use with a million sessions. */
class EnduranceBenchmark {
  private static final String SIGNING_KEY = "a-signing-key-for-the-benchmark-0123";

  @Test
  void measuresThroughputWhileDatabaseHangs() throws Exception {
    try (PostgresServer postgres = new PostgresServer();
        Server baton = Server.startBaton(postgres.getDatabase())) {
      Server.pinToServerCore(postgres);
      LoadGenerator heartbeats =
          LoadGenerator.create(baton, baton.api().defineTask(HeartbeatBenchmark.DWELL), "dwell");
      LoadGenerator saves =
          new LoadGenerator(baton, "save", heartbeats.tokens(), heartbeats.startedAt());
      heartbeats.warmUp();
      Measurements rates = new Measurements();
      for (int round = 0; round < 5; round++) {
        rates.add("normal", heartbeats.runAtMaxRate(5).perSecond());
        postgres.suspend();
        Process saveProcess = saves.startAtRate(6, 300);
        rates.add("frozen", heartbeats.runAtMaxRate(5).perSecond());
        LoadGenerator.Result rejected = LoadGenerator.awaitResult(saveProcess);
        postgres.resume();
        assertThat(rejected.credited()).isZero();
        assertThat(rejected.uncredited()).isPositive();
        // Lets the blocked saves drain before the next normal round.
        Thread.sleep(4000);
      }
      printRow("Beats/s, normal", "Database frozen", "Ratio");
      printRow(
          rates.getMedian("normal"),
          rates.getMedian("frozen"),
          rates.formatRatio("frozen", "normal"));
    }
  }

  /**
   * Signs the tokens locally to avoid a million start requests, then sends the server a heartbeat
   * for each.
   */
  @Test
  void measuresHeapWithMillionSessions() throws Exception {
    try (TestDatabase h2 = TestDatabase.createH2();
        Server baton = Server.startBaton(h2, "-Xmx128m", "--baton.signing.keys=" + SIGNING_KEY)) {
      SessionTokenCodec codec =
          new JwtSessionTokenCodec(
              List.of(SIGNING_KEY),
              "a-key-for-presence-checks-in-tests-01",
              TaskFixtures.EVALUATORS);
      Session first =
          codec.decode(
              baton
                  .api()
                  .asUser("user")
                  .startSession(baton.api().defineTask(HeartbeatBenchmark.DWELL))
                  .getText("session_id"));
      printRow("Live sessions", "Heap in use after a collection, MB");
      for (int sessionCount = 0; sessionCount < 1_000_000; ) {
        int from = sessionCount;
        Instant now = Instant.now();
        Stream<String> batch =
            IntStream.range(from, from + 250_000)
                .mapToObj(i ->
                    codec.encode(
                        Session.from(
                            new SessionIdentity(
                                new UserId("default", "user-" + i),
                                i,
                                first.identity().task(),
                                first.identity().caseId(),
                                "n" + i,
                                now),
                            first.snapshot(),
                            now,
                            Readings.NONE)));
        Path file = Files.write(Path.of("target", "benchmark", "million.txt"), batch.toList());
        LoadGenerator load = new LoadGenerator(baton, "dwell", file, now);
        // wrk reads the file sequentially, so the run must last long enough to reach its end.
        long creditedCount = 0;
        for (int seconds = 15; creditedCount < 250_000; seconds *= 2) {
          creditedCount = load.runAtMaxRate(seconds).credited();
        }
        sessionCount += 250_000;
        printRow(sessionCount, baton.measureHeapMegabytes());
      }
    }
  }
}
