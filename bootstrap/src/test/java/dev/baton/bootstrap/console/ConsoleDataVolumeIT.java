package dev.baton.bootstrap.console;

import static dev.baton.domain.TaskFixtures.CHECK_IN_TASK;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.baton.application.service.task.SyncTasksFileUseCase;
import dev.baton.bootstrap.support.Node;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.TestClock;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** On a node of its own, which is empty for the first test and is stopped by the last. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("slow")
class ConsoleDataVolumeIT {
  private static final TestClock clock = new TestClock();
  private static final TestDatabase database = TestDatabase.createH2();
  private static final AtomicInteger receiverStatus = new AtomicInteger(204);
  private static HttpServer receiver;
  private static Node node;
  private static ConsolePage console;

  private final String userId = ApiClient.generateName("user");

  @BeforeAll
  static void startServers() throws IOException {
    receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    receiver.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(receiverStatus.get(), -1);
          exchange.close();
        });
    receiver.start();
    node =
        Node.start(
            database,
            clock,
            "--baton.webhooks[0].url=http://127.0.0.1:" + receiver.getAddress().getPort(),
            "--baton.webhooks[0].secret=whsec_" + "A".repeat(32));
    console = ConsolePage.of(node.api());
  }

  @AfterAll
  static void stopServers() {
    if (console != null) {
      console.close();
    }
    node.close();
    receiver.stop(0);
    database.close();
  }

  @Test
  @Order(1)
  void showsEmptyStatesOnNewInstallation() {
    console.openView("overview").assertShows("There are no tasks yet", "No webhook is failing");
    console
        .assertAccessible()
        .click("Tasks")
        .assertShows("0 tasks", "There are no tasks yet")
        .assertAccessible();
  }

  @Test
  @Order(2)
  void listsAndRetriesFailingWebhook() {
    receiverStatus.set(500);
    grantPoints();
    ConsolePage.awaitWithTimeout().until(() -> countFailingWebhooks() == 1);
    console
        .openView("overview")
        .assertShows("points.changed", userId, "500", "1 attempt")
        .assertAccessible();

    // The clock stands still, so only the button can make the delivery due.
    receiverStatus.set(204);
    console.click("Send again").assertShows("Sent to", "No webhook is failing");
  }

  @Test
  void searchesFiveThousandTasks() {
    node.getBean(SyncTasksFileUseCase.class)
        .loadFile(
            "digest",
            TaskFixtures.toBatch(
                IntStream.range(10_000, 15_000)
                    .mapToObj(
                        n -> TaskFixtures.parseDefinition(CHECK_IN_TASK + "task_key=bulk-" + n))
                    .toList()));

    console.openView("tasks?search=bulk-").assertShows("5,000 of 5,00");
    assertThat(console.findElements("tbody tr")).hasSize(50);
    console
        .click("Show more")
        .assertShows("bulk-10099")
        .fill("search", "14999")
        .assertShows("bulk-14999");
    assertThat(console.findElements("tbody tr")).hasSize(1);
  }

  @Test
  void countsAndNavigatesThousandsOfSpans() {
    String task =
        node.api()
            .defineTask("{'evaluator':'dwell','period':'ONCE','points':1,'need_seconds':99999}");
    ApiClient user = node.api().asUser(userId);
    ApiResponse session = user.startSession(task).assertOk();
    clock.advance(1000);
    user.sendHeartbeat(session, "save", true).assertOk();
    new RowSeeder(node).insertSpans(userId, task, 3000);

    console.openView("users?iam_id=" + userId).assertShows("5 h 1 s in 3,001 spans");
    assertThat(console.findElements(".track .span")).hasSize(100);
    console
        .fill("start", "2026-01-01 08:16:50")
        .assertShows("08:16:50 to 08:20:06", "2026-11-03 09:00:00");
  }

  @Test
  void discardsInterruptedExport() {
    grantPoints();
    RowSeeder rows = new RowSeeder(node);
    rows.sql().update("delete from ledger");
    rows.insertLedgerEntries(userId, 4500);
    // No entry can have this amount, so reading fails on the third page.
    rows.sql().update("update ledger set amount = 0 where entry_number = 4400");

    console.openView("exports").fill("file", "ledger.csv").click("Download");
    console.assertShows("The export broke off, so nothing was saved");
    assertThat(console.findElement("main").getText()).doesNotContain("complete:", "Fetching");

    rows.sql().update("update ledger set amount = 1 where entry_number = 4400");
    assertThat(console.click("Download").awaitDownload("ledger.csv").lines()).hasSize(4501);
    assertThat(console.downloadDirectory().toFile().list()).containsExactly("ledger.csv");
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void reportsUnreachableServer() {
    console.openView("exports");
    node.close();
    console.click("Tasks").assertShows("Baton cannot be reached", "Try again");
  }

  private void grantPoints() {
    node.api()
        .asBackend()
        .withHeader("Idempotency-Key", "1")
        .post("/api/admin/users/" + userId + "/points", Map.of("amount", 1, "reason", "Welcome"))
        .assertOk();
  }

  private static int countFailingWebhooks() {
    return node.api()
        .asBackend()
        .get("/api/admin/webhooks/failures")
        .assertOk()
        .getNode("items")
        .size();
  }
}
