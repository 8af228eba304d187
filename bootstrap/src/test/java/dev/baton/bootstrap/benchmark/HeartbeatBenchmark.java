package dev.baton.bootstrap.benchmark;

import static dev.baton.bootstrap.benchmark.Measurements.printRow;

import dev.baton.bootstrap.benchmark.peers.Floor;
import dev.baton.bootstrap.benchmark.peers.Peer;
import dev.baton.bootstrap.faults.PostgresServer;
import dev.baton.persistence.TestDatabase;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

/**
 * Compares non-saving heartbeats on one core between Baton, an echo baseline and three peer
 * implementations, in interleaved rounds.
 */
class HeartbeatBenchmark {
  static final String DWELL =
      "{'evaluator':'dwell','period':'DAILY','points':10,'need_seconds':86400,'max_gap_ms':600000}";
  private static final String COVERAGE =
      "{'evaluator':'coverage','period':'DAILY','points':10,'duration_seconds':10800,'max_gap_ms':600000,'cases':['c5f78fbd5a5e48d98857520b3c8f6565']}";
  private static final List<String> PEERS = List.of("Plain jjwt", "Redis", "PostgreSQL");
  private static final int ROUNDS = 7;

  @Test
  void comparesThroughputAndLatencyWithPeers() throws Exception {
    try (PostgresServer postgres = new PostgresServer();
        TestDatabase h2 = TestDatabase.createH2();
        Server redis = Server.startRedis();
        Server baton = Server.startBaton(h2);
        Server floor = Server.startPeer(Floor.class);
        Server jwt = Server.startPeer(Peer.class, "--store=jwt");
        Server redisPeer =
            Server.startPeer(Peer.class, "--store=redis://127.0.0.1:" + redis.port());
        Server postgresPeer =
            Server.startPeer(
                Peer.class,
                "--store="
                    + postgres
                        .getDatabase()
                        .url()
                        .replaceFirst(
                            "jdbc:postgresql://(.*)\\?user=(.*)&password=(.*)",
                            "r2dbc:pool:postgresql://$2:$3@$1?maxSize=10"))) {
      Server.pinToServerCore(postgres);
      String dwell = baton.api().defineTask(DWELL);
      String coverage = baton.api().defineTask(COVERAGE);
      // Each phase needs new sessions, because a heartbeat saves progress after five minutes.
      Callable<Map<String, LoadGenerator>> loadFactory =
          () -> {
            Map<String, LoadGenerator> loads = new LinkedHashMap<>();
            LoadGenerator dwellLoad = LoadGenerator.create(baton, dwell, "dwell");
            loads.put(
                "Floor",
                new LoadGenerator(floor, "echo", dwellLoad.tokens(), dwellLoad.startedAt()));
            loads.put("Baton, dwell", dwellLoad);
            loads.put("Plain jjwt", LoadGenerator.create(jwt, dwell, "dwell"));
            loads.put("Redis", LoadGenerator.create(redisPeer, dwell, "dwell"));
            loads.put("PostgreSQL", LoadGenerator.create(postgresPeer, dwell, "dwell"));
            loads.put("Baton, coverage", LoadGenerator.create(baton, coverage, "coverage"));
            return loads;
          };
      for (LoadGenerator load : loadFactory.call().values()) {
        load.warmUp();
      }
      // The start requests make the JIT compiler recompile some code, so a second warm-up is
      // needed.
      Map<String, LoadGenerator> loads = loadFactory.call();
      for (LoadGenerator load : loads.values()) {
        load.warmUp();
      }
      Measurements rates = new Measurements();
      for (int round = 0; round < ROUNDS; round++) {
        for (var load : loads.entrySet()) {
          rates.add(load.getKey(), load.getValue().runAtMaxRate(3).perSecond());
        }
      }
      String fastestPeer = Collections.max(PEERS, Comparator.comparingDouble(rates::getMedian));
      printRow("Server", "Beats/s", "Against the floor", "Against " + fastestPeer);
      rates
          .getNames()
          .forEach(name ->
              printRow(
                  name,
                  rates.getMedian(name),
                  rates.formatRatio(name, "Floor"),
                  rates.formatRatio(name, fastestPeer)));
      printRow("Coverage against dwell", rates.formatRatio("Baton, coverage", "Baton, dwell"));

      measureLatency(rates.getMedian(fastestPeer) / 2, fastestPeer, loads);
    }
  }

  private static void measureLatency(
      double offeredRate, String fastestPeer, Map<String, LoadGenerator> loads) throws IOException {
    Measurements p99 = new Measurements();
    Measurements achievedRates = new Measurements();
    for (int round = 0; round < ROUNDS; round++) {
      for (String name : List.of("Baton, dwell", fastestPeer)) {
        LoadGenerator.Result result =
            LoadGenerator.awaitResult(loads.get(name).startAtRate(3, offeredRate))
                .assertAllCredited();
        p99.add(name, result.p99Ms());
        achievedRates.add(name, result.perSecond());
      }
    }
    printRow("Server", "Beats/s taken", "p99 ms", "Against " + fastestPeer);
    p99.getNames()
        .forEach(name ->
            printRow(
                name,
                achievedRates.getMedian(name),
                p99.getMedian(name),
                p99.formatRatio(name, fastestPeer)));
  }
}
