package dev.baton.bootstrap.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import dev.baton.bootstrap.support.Node;
import dev.baton.domain.TestClock;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/** Exports that take many queries. The ledger is far larger than a socket's buffers. */
@ParameterizedClass
@ValueSource(strings = {"h2", "postgres"})
class LongExportsIT {
  private static final int CONNECTIONS = 2;
  private static final int ENTRY_COUNT = 24_000;
  private static final int OTHER_ROW_COUNT = 4_001;
  private static final String EXPORTS = "/api/admin/exports/";

  private static final TestClock clock = new TestClock();
  private static TestDatabase database;
  private static Node node;
  private static RowSeeder rows;

  @Parameter String databaseType;

  @BeforeParameterizedClassInvocation
  static void startNode(String databaseType) {
    database = TestDatabase.create(databaseType);
    node =
        Node.start(database, clock, "--spring.datasource.hikari.maximum-pool-size=" + CONNECTIONS);
    String task = node.api().defineTask("{'evaluator':'checkin','period':'ONCE','points':0}");
    node.api().asUser("busy").post("/api/growth/tasks/" + task + "/check-ins", Map.of()).assertOk();
    rows = new RowSeeder(node);
    rows.insertLedgerEntries("busy", ENTRY_COUNT);
    rows.insertSpans("busy", task, OTHER_ROW_COUNT);
    rows.insertCompletions("busy", OTHER_ROW_COUNT);
  }

  @AfterParameterizedClassInvocation
  static void stopNode() {
    if (node != null) {
      node.close();
      database.close();
      node = null;
    }
  }

  @Test
  void exportsEachRowOnceInOrderAcrossTiedPageBoundaries() {
    assertThat(fetchColumn("ledger.csv", 2))
        .isEqualTo(IntStream.rangeClosed(1, ENTRY_COUNT).mapToObj(String::valueOf).toList());
    assertThat(fetchColumn("completions.csv", 2))
        .isEqualTo(
            IntStream.rangeClosed(1, OTHER_ROW_COUNT).mapToObj("\"done-%d\""::formatted).toList());
    assertThat(fetchColumn("time.csv", 5))
        .hasSize(OTHER_ROW_COUNT)
        .doesNotHaveDuplicates()
        .isSorted();
  }

  @Test
  void abortsConnectionOnMidstreamFailure() throws IOException {
    try (InputStream download = startDownload()) {
      awaitIdleStorage();
      rows.sql().execute("alter table ledger rename to ledger_away");
      try {
        assertThatIOException().isThrownBy(download::readAllBytes).withMessage("Premature EOF");
        // Before the first byte, the same failure is an ordinary problem.
        node.api().asBackend().get(EXPORTS + "ledger.csv").assertProblem(500, "internal_error");
      } finally {
        rows.sql().execute("alter table ledger_away rename to ledger");
      }
    }
  }

  @Test
  void stalledDownloadsHoldNoConnectionOrThread() throws IOException {
    List<InputStream> stalled = new ArrayList<>();
    try {
      while (stalled.size() <= CONNECTIONS) {
        stalled.add(startDownload());
      }
      awaitIdleStorage();

      String task =
          node.api()
              .defineTask("{'evaluator':'dwell','period':'ONCE','points':3,'need_seconds':1}");
      ApiClient user = node.api().asUser("latecomer");
      ApiResponse session = user.startSession(task).assertOk();
      clock.advance(1000);
      assertThat(user.sendHeartbeat(session).assertOk().getText("outcome")).isEqualTo("completed");

      // The award is in the file, so the rest had not been read ahead into memory.
      List<String> lines = new String(stalled.get(0).readAllBytes(), UTF_8).lines().toList();
      assertThat(lines.size()).isEqualTo(1 + ENTRY_COUNT + 1);
      assertThat(lines.get(lines.size() - 1)).contains("latecomer");
    } finally {
      for (InputStream download : stalled) {
        download.close();
      }
    }
  }

  private static List<String> fetchColumn(String file, int index) {
    ApiResponse reply = node.api().asBackend().get(EXPORTS + file + "?to=2026-01-31").assertOk();
    return reply.body().lines().skip(1).map(line -> line.split(",", -1)[index]).toList();
  }

  /** A download that goes no further than its reader does. */
  private static InputStream startDownload() throws IOException {
    var request =
        (HttpURLConnection)
            node.api().baseUri().resolve(EXPORTS + "ledger.csv").toURL().openConnection();
    request.setRequestProperty("Authorization", "Bearer " + ApiClient.API_KEY);
    request.setRequestProperty("Accept", "text/csv");
    request.setReadTimeout(60_000);
    return request.getInputStream();
  }

  private static void awaitIdleStorage() {
    var pool = node.getBean(HikariDataSource.class).getHikariPoolMXBean();
    var executor = node.context().getBean("backend", ThreadPoolTaskExecutor.class);
    await()
        .atMost(Duration.ofMinutes(1))
        .during(Duration.ofMillis(500))
        .until(() -> pool.getActiveConnections() == 0 && executor.getActiveCount() == 0);
  }
}
