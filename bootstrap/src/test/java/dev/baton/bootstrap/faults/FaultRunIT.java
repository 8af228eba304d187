package dev.baton.bootstrap.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.baton.bootstrap.support.Jar;
import dev.baton.persistence.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/**
 * Runs the packaged jar under injected faults. {@code -Dbaton.faults=long} adds users and faults.
 */
@Tag("slow")
class FaultRunIT {
  private static final boolean LONG_RUN = "long".equals(System.getProperty("baton.faults"));
  private static final int USER_COUNT = LONG_RUN ? 300 : 60;
  private static final String NEW_KEY = "the-new-signing-key-0123456789abcdef";

  private final AcknowledgedWrites acknowledged = new AcknowledgedWrites();
  private final List<Jar> jars = new ArrayList<>();
  private final Instant startedAt = Instant.now();
  private FlakyWebhookReceiver receiver;

  @BeforeEach
  void startReceiver() throws IOException {
    receiver = new FlakyWebhookReceiver(20);
  }

  @AfterEach
  void stopAll() {
    jars.forEach(Jar::kill);
    receiver.close();
  }

  @Test
  void postgresNodesKeepAcknowledgedWritesThroughKillsOutagesKeyRotationAndFailover()
      throws Exception {
    try (PostgresServer cluster = new PostgresServer();
        PostgresServer standby = cluster.createStandby()) {
      TestDatabase database = cluster.getDatabaseAt(cluster.getPort(), standby.getPort());
      JdbcTemplate sql = new JdbcTemplate(new DriverManagerDataSource(database.url()));
      // The short run starts with the new key already configured on every node.
      String configuredKey = "the-old-signing-key-0123456789abcdef";
      String keys =
          LONG_RUN ? "--baton.signing.keys" : toSigningKeysArgument(configuredKey, NEW_KEY);
      for (int node = 0; node < 2; node++) {
        jars.add(Jar.launch(Jar.findFreePort(), database, receiver.buildArguments(keys)));
      }
      jars.forEach(Jar::awaitReady);
      String oldKey =
          LONG_RUN
              ? sql.queryForObject("select secret from shared_secret", String.class)
              : configuredKey;
      List<String> restarts =
          LONG_RUN
              ? List.of(
                  toSigningKeysArgument(oldKey, NEW_KEY),
                  toSigningKeysArgument(oldKey, NEW_KEY),
                  toSigningKeysArgument(NEW_KEY, oldKey),
                  toSigningKeysArgument(NEW_KEY, oldKey))
              : List.of(toSigningKeysArgument(NEW_KEY, oldKey));

      UserSimulation simulation =
          new UserSimulation(USER_COUNT, jars.stream().map(Jar::api).toList(), acknowledged);
      try (simulation) {
        for (int round = 0; round < restarts.size(); round++) {
          simulation.awaitAwards();
          killAndRestart(round % 2, database, restarts.get(round));
          if (round % 2 == 0) {
            simulation.awaitAwards();
            simulateOutage("database stops", cluster::stop, 3, cluster::start);
            simulation.awaitAwards();
            // In the long run this exceeds the driver's timeout, so some commits have an unknown
            // outcome.
            simulateOutage(
                "database freezes", cluster::suspend, LONG_RUN ? 12 : 4, cluster::resume);
          }
        }
        simulation.awaitAwards();
        simulateOutage("failovers", cluster::stop, 3, standby::promote);
        simulation.awaitAwards();
      }
      await()
          .atMost(Duration.ofMinutes(3))
          .until(() -> sql.queryForList("select id from outbox limit 1").isEmpty());
      simulation.readFinalProgress();

      verifyRun("PostgreSQL", database);
      assertThat(acknowledged.keyIds).hasSize(2);
      assertThat(acknowledged.counters).containsKey("status 503");
    }
  }

  @Test
  void longRunningH2NodeKeepsAcknowledgedWritesThroughBusyAndIdleKills() throws Exception {
    try (TestDatabase database = TestDatabase.createH2()) {
      jars.add(Jar.start(database, receiver.buildArguments()));
      UserSimulation simulation =
          new UserSimulation(USER_COUNT, List.of(jars.get(0).api()), acknowledged);
      try (simulation) {
        // By default H2 starts to reuse file space after 45 s, which changes how it recovers from a
        // crash.
        SimulatedUser.sleep(LONG_RUN ? 120_000 : 55_000);
        for (int round = 0; round < (LONG_RUN ? 4 : 2); round++) {
          killAndRestart(0, database);
          simulation.awaitAwards();
        }
      }
      for (int idleSeconds : LONG_RUN ? List.of(0, 5, 60) : List.of(0, 5)) {
        simulation.sendSparseAdjustments(LONG_RUN ? 100 : 10);
        SimulatedUser.sleep(idleSeconds * 1000L);
        killAndRestart(0, database);
      }
      awaitOutboxOnH2();
      simulation.readFinalProgress();

      verifyRun("H2", database);
    }
  }

  @Test
  void h2NodeKeepsAcknowledgedWritesOnSlowFullOrFailingDisk() throws Exception {
    try (FaultyDisk disk = new FaultyDisk()) {
      TestDatabase database = disk.getDatabase();
      jars.add(Jar.start(database, receiver.buildArguments()));
      UserSimulation simulation =
          new UserSimulation(USER_COUNT, List.of(jars.get(0).api()), acknowledged);
      try (simulation) {
        for (int round = 0; round < (LONG_RUN ? 3 : 1); round++) {
          simulation.awaitAwards();
          simulateOutage("slow disks", () -> disk.delayWrites(jars.get(0)), 5, jars.get(0)::kill);
          disk.clearFaults();
          killAndRestart(0, database);
          simulation.awaitAwards();
          simulateOutage("full disks", disk::fill, 4, disk::clearFaults);
          simulation.awaitAwards();
          simulateOutage("failing disks", () -> disk.failWrites(jars.get(0)), 4, disk::clearFaults);
        }
        simulation.awaitAwards();
      }
      awaitOutboxOnH2();
      simulation.readFinalProgress();

      verifyRun("H2 on a bad disk", database);
      assertThat(acknowledged.counters).containsKey("status 503");
    }
  }

  /**
   * Waits for an empty outbox by polling the metrics, because the jar has an exclusive lock on the
   * H2 file.
   */
  private void awaitOutboxOnH2() {
    await()
        .atMost(Duration.ofMinutes(3))
        .during(Duration.ofMillis(2500))
        .until(() ->
            jars.get(0)
                .api()
                .asBackend()
                .get("/actuator/prometheus")
                .body()
                .lines()
                .anyMatch(line -> line.matches("baton_outbox_age_seconds.* 0\\.0")));
  }

  private void killAndRestart(int node, TestDatabase database, String... arguments) {
    acknowledged.incrementCounter("kills");
    jars.get(node).kill();
    jars.set(node, Jar.launch(jars.get(node).port(), database, receiver.buildArguments(arguments)));
    jars.get(node).awaitReady();
  }

  private void simulateOutage(String name, Runnable injectFault, int seconds, Runnable clearFault) {
    acknowledged.incrementCounter(name);
    injectFault.run();
    SimulatedUser.sleep(seconds * 1000L);
    clearFault.run();
  }

  private void verifyRun(String name, TestDatabase database) throws SQLException {
    jars.forEach(Jar::stop);
    try (Connection connection = database.connect()) {
      JdbcTemplate sql = new JdbcTemplate(new SingleConnectionDataSource(connection, true));
      Set<AcknowledgedWrites.Adjustment> committedUnacknowledged =
          new HashSet<>(ConsistencyChecker.loadAdjustments(sql));
      committedUnacknowledged.retainAll(acknowledged.abandonedAdjustments);
      System.out.printf(
          "Fault run on %s: %d users, %d s, %s%n  acknowledged: %d awards, %d spans, %d changes of"
              + " points; committed after a hang-up: %d changes%n  webhooks: %d, and %d repeats%n",
          name,
          USER_COUNT,
          Duration.between(startedAt, Instant.now()).toSeconds(),
          new TreeMap<>(acknowledged.counters),
          acknowledged.awards.size(),
          acknowledged.savedSpans.size(),
          acknowledged.adjustments.size(),
          committedUnacknowledged.size(),
          receiver.getEvents().size(),
          receiver.getDuplicateCount());

      assertThat(ConsistencyChecker.findViolations(sql, acknowledged, receiver.getEvents()))
          .isEmpty();
      assertThat(acknowledged.unexpectedResponses).isEmpty();
      assertThat(acknowledged.counters).containsKeys("forks", "hang-ups", "no response");
      FaultInjector.assertEachFaultDetected(connection, acknowledged, receiver.getEvents());
    }
  }

  private static String toSigningKeysArgument(String... keys) {
    return "--baton.signing.keys=" + String.join(",", keys);
  }
}
