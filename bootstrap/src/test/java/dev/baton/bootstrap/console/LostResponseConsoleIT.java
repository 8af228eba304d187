package dev.baton.bootstrap.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.web.support.ApiClient;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The console queries the server for the outcome of a request that got no response. */
@Tag("slow")
class LostResponseConsoleIT {
  private static final String LEDGER = "[aria-label=Ledger]";
  private static final String UNKNOWN_OUTCOME = "may or may not have taken effect";
  private static final String EARLIER_REQUEST = "The earlier request had taken effect";

  @RegisterExtension private static final ConsoleExtension fixture = new ConsoleExtension();

  private final ConsolePage console = fixture.getPage();
  private final String userId = ApiClient.generateName("user");
  private final ApiClient user = fixture.createUserClient(userId);
  private final ApiClient backend = fixture.createBackendClient();

  @Test
  void confirmsAdjustmentWithoutARetry() {
    openUserRecord().dropNextResponse();

    submitAdjustment("Goodwill").assertShowsIn("#notice", "Adjusted by 25. The balance is 25.");

    console.assertShowsIn(LEDGER, "Goodwill");
    assertThat(console.dumpTabState()).doesNotContain("in-doubt");
  }

  @Test
  void paysOnceAndReportsCurrentBalanceIfTheReasonIsReworded() {
    openUserRecord().dropNextResponseAndDisconnect();
    submitAdjustment("Goodwill").assertShows(UNKNOWN_OUTCOME).assertAccessible();
    adjustThroughApi(-10);

    console.reconnect().fill("reason", "Goodwill gesture").click("Adjust");

    console.assertShowsIn("#notice", EARLIER_REQUEST, "The balance is 15.");
    assertThat(user.getBalance()).isEqualTo(15);
    assertThat(console.getText(LEDGER)).contains("Goodwill").doesNotContain("gesture");
  }

  @Test
  void refreshesTheLedgerAfterCancelAndReportsTheOutcomeAfterAReload() {
    adjustThroughApi(1);
    openUserRecord().dropNextResponseAndDisconnect();
    submitAdjustment("Goodwill").assertShows(UNKNOWN_OUTCOME);

    console.reconnect().click("Cancel").assertShowsIn(LEDGER, "Goodwill");
    openUserRecord().click("Adjust points").assertShowsIn("#notice", EARLIER_REQUEST, "by 25");

    assertThat(console.findElements("dialog")).isEmpty();
    submitAdjustment("Goodwill").assertShowsIn("#notice", "The balance is 51.");
  }

  @Test
  void paysOnceIfTheFirstRequestArrivesAfterItsReplacement() {
    openUserRecord().delayNextRequest();
    submitAdjustment("Goodwill").assertShows("does not show the change").click("Cancel");

    console.assertShows("Nothing is kept").click("Adjust points");
    console.assertShowsIn("dialog", "adjustment of +25", "at most one").assertAccessible();
    console.fill("amount", "25").fill("reason", "Reworded").click("Adjust");
    console.assertShowsIn("#notice", "The balance is 25.").deliverDelayedRequest();

    assertThat(user.getBalance()).isEqualTo(25);
  }

  @Test
  void paysOnceIfTheFirstRequestArrivesJustBeforeItsReplacement() {
    openUserRecord().delayNextRequest();
    submitAdjustment("Goodwill").assertShows("does not show the change");
    console.runScript(
        """
        window.fetch = async (url, request) => {
          if (request.method === "POST") await sendDelayedRequest();
          return originalFetch(url, request);
        };
        """);

    console.fill("reason", "Reworded").click("Adjust").assertShowsIn("#notice", EARLIER_REQUEST);

    assertThat(user.getBalance()).isEqualTo(25);
  }

  @Test
  void confirmsAdjustmentAfterTheResponseTimesOut() {
    openUserRecord()
        .runScript(
            """
            const controller = new AbortController();
            AbortSignal.timeout = () => (controller.signal.aborted ? undefined : controller.signal);
            const originalFetch = fetch;
            window.fetch = async (url, request) => {
              const response = await originalFetch(url, request);
              if (request.method === "GET") return response;
              controller.abort();
              request.signal?.throwIfAborted();
              return new Promise(() => {});
            };
            """);

    submitAdjustment("Goodwill").assertShowsIn("#notice", "The balance is 25.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sign-out", "user erasure", "tenant erasure", "erasure by the backend"})
  void removesUnconfirmedAdjustmentFromTheTab(String event) {
    adjustThroughApi(1);
    openUserRecord().dropNextResponseAndDisconnect();
    submitAdjustment("Goodwill").assertShows(UNKNOWN_OUTCOME);
    openUserRecord();
    assertThat(console.dumpTabState()).contains("in-doubt");

    switch (event) {
      case "sign-out" -> console.click("Sign out").assertShows("Sign in");
      case "user erasure" -> console.click("Erase user").click("Erase").assertShows("Erased ");
      case "tenant erasure" -> {
        console.openView("users?domain_id=default").click("Erase domain").fill("domain", "default");
        console.click("Erase").assertShows("Erased ");
      }
      default -> {
        backend.send("DELETE", "/api/admin/users/" + userId, "").assertOk();
        openUserRecord().click("Tasks");
      }
    }

    assertThat(console.dumpTabState()).doesNotContain(userId, "Goodwill");
  }

  @Test
  void confirmsWaiverReversalRevocationAndErasure() {
    String task = fixture.defineLesson("");
    fixture.saveTime(user, task, 10);
    adjustThroughApi(7);

    openUserRecord().dropNextResponse().click("Reverse").fill("reason", "Mistake").click("Reverse");
    console.assertShowsIn("#notice", "Entry 1 is reversed");
    console.dropNextResponse().click("Waive this task").fill("reason", "Outage").click("Waive");
    console.assertShowsIn("#notice", "Waived " + task + " (Once), for 5 points");
    console.dropNextResponse().click("Revoke").fill("reason", "Mistake").click("Revoke");
    console.assertShowsIn("#notice", "Revoked " + task, "Reversed 5 points");
    console.dropNextResponse().click("Erase user").click("Erase");
    console.assertShowsIn("#notice", "Erased " + userId);
  }

  @Test
  void reportsNoSuccessForARequestThatDidNotArrive() {
    fixture.saveTime(user, fixture.defineLesson(""), 60);
    fixture.saveTime(user, fixture.defineLesson(""), 10);

    for (String button : List.of("Waive this task", "Reverse", "Revoke", "Erase user")) {
      openUserRecord().delayNextRequest().click(button).fill("reason", "Agreed");
      console.click(button.split(" ", 2)[0]).assertShowsIn("dialog", "does not show the change");
    }

    console.click("Erase").assertShowsIn("#notice", "Erased " + userId);
  }

  @Test
  void reportsTaskAsCreatedWithAndWithoutARetry() {
    String first = ApiClient.generateName("first");
    String second = ApiClient.generateName("second");

    fillNewTask(first)
        .dropNextResponse()
        .click("Save")
        .assertShowsIn("#notice", "Created " + first);
    fillNewTask(second).dropNextResponseAndDisconnect().click("Save").assertShows(UNKNOWN_OUTCOME);
    console.reconnect().click("Save").assertShowsIn("#notice", "Created " + second);
  }

  private ConsolePage fillNewTask(String key) {
    console.openView("tasks/edit").fill("task_key", key).fill("points", "05");
    return console.fill("need_seconds", "60");
  }

  private ConsolePage openUserRecord() {
    return console.openView("users?iam_id=" + userId);
  }

  private ConsolePage submitAdjustment(String reason) {
    return console
        .click("Adjust points")
        .fill("amount", "25")
        .fill("reason", reason)
        .click("Adjust");
  }

  private void adjustThroughApi(int amount) {
    backend
        .withHeader("Idempotency-Key", "order-1")
        .post("/api/admin/users/" + userId + "/points", Map.of("amount", amount, "reason", "Shop"))
        .assertOk();
  }
}
