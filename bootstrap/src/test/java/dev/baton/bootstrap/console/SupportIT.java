package dev.baton.bootstrap.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.baton.bootstrap.webhook.WebhookReceiver;
import dev.baton.domain.TestClock;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

/** The console says what really happened, in words for a person. */
@Tag("slow")
class SupportIT {
  private static final String DWELL =
      "{'evaluator':'dwell','period':'DAILY','points':20,'need_seconds':4%s}";

  @AutoClose private static final WebhookReceiver receiver = new WebhookReceiver();

  @RegisterExtension
  private static final ConsoleExtension fixture =
      new ConsoleExtension(
          WebhookReceiver.buildArguments(List.of(receiver), "--baton.zone=Asia/Tokyo"));

  private final TestClock clock = fixture.getClock();
  private final ConsolePage console = fixture.getPage();
  private final String userId = ApiClient.generateName("user");
  private final ApiClient user = fixture.createUserClient(userId);
  private final ApiClient backend = fixture.createBackendClient();

  @Test
  void waiverShowsPeriodAndReportsRepeatAsAlreadyDone() {
    String task = user.defineTask(DWELL.formatted(""));
    for (String outcome :
        List.of("Waived " + task + " (2026-11-02), for 20 points", "was done already")) {
      console
          .openView("users?iam_id=" + userId)
          .click("Waive a task")
          .fill("task_key", task)
          .fill("at", "2026-11-01T20:00");
      console
          .assertShowsIn("dialog", "Period\n2026-11-02 (Asia/Tokyo)")
          .fill("reason", "Seen")
          .click("Waive")
          .assertShows(outcome);
    }
  }

  @Test
  void failingWebhookShowsTenantAndDisappearsAfterDelivery() {
    receiver.respondWith(500);
    backend
        .withHeader("Idempotency-Key", "1")
        .post(
            "/api/admin/users/" + userId + "/points?domain_id=school",
            Map.of("amount", 1, "reason", "Gift"))
        .assertOk();
    await()
        .until(() ->
            backend.get("/api/admin/webhooks/failures?domain_id=school").getNode("items").size()
                == 1);
    receiver.respondWith(200);

    console
        .openView("overview?domain_id=school")
        .assertShows(userId + " in school")
        .dropNextResponse()
        .click("Send again")
        .assertShows("Sent to", "No webhook is failing");
  }

  @Test
  void failingRevocationWebhookShowsTypeAndUser() {
    String task = user.defineTask("{'evaluator':'checkin','period':'ONCE','points':0}");
    Map<String, String> body = Map.of("task_key", task, "reason", "Mistake");
    receiver.respondWith(500);
    for (String action : List.of("waivers", "revocations")) {
      backend
          .post("/api/admin/users/" + userId + "/" + action + "?domain_id=college", body)
          .assertOk();
    }
    await()
        .until(() ->
            backend
                .get("/api/admin/webhooks/failures?domain_id=college")
                .body()
                .contains("task.revoked"));

    console
        .openView("overview?domain_id=college")
        .assertShows("task.revoked\n" + userId + " in college");
    console.dropNextResponse().click("Dismiss");
    console.assertShowsIn(
        "dialog", "User\n" + userId, "Domain\ncollege", "Task\n" + task, "Points\n0");
    console.assertAccessible().click("Dismiss").assertShowsIn("#notice", "Dismissed.");
  }

  @Test
  void timelineShowsSpeedCap() {
    String task =
        user.defineTask(
            "{'evaluator':'coverage','period':'ONCE','points':1,'cases':['clip'],'duration_seconds':10}");
    ApiResponse started =
        user.post(
            "/api/growth/tasks/" + task + "/sessions",
            Map.of("case_id", "clip", "readings", Map.of("position_ms", 0)));
    clock.advance(4000);
    user.sendHeartbeat(started, "save", true, "readings", Map.of("position_ms", 10_000)).assertOk();

    console
        .openView("users?iam_id=" + userId)
        .assertShows("speed cap of 2×: of 10 s played, 8 s count")
        .assertAccessible();
  }

  @Test
  void timelineShowsDisabledTask() {
    String task = user.defineTask(DWELL.formatted(""));
    ApiResponse started = user.startSession(task);
    backend
        .put("/api/admin/tasks/" + task, DWELL.formatted(",'enabled':false").replace('\'', '"'))
        .assertOk();
    clock.advance(4600);
    user.sendHeartbeat(started).assertProblem(409, "task_not_open");

    console.openView("users?iam_id=" + userId).assertShows("4.6 s of 4 s", "The task is disabled");
  }

  @Test
  void pendingErasureHasNoCancelAndChartMentionsErasedUsers() {
    user.startSession(user.defineTask(DWELL.formatted(""))).assertOk();
    console
        .openView("users?iam_id=" + userId)
        .click("Erase user")
        .assertShows("goes on counting them");
    console.runScript("window.fetch = () => new Promise(() => {})");

    console.click("Erase").pressKeys(Keys.ESCAPE);

    assertThat(console.findElement("dialog").getText()).contains("Erase").doesNotContain("Cancel");
    console.openView("overview").assertShows("erased are still counted here");
  }

  @Test
  void showsClosedBadgeAmountHintAndDescriptiveFileName() {
    String task = user.defineTask(DWELL.formatted(",'closes_at':'2025-06-01T00:00:00Z'"));

    console.openView("tasks?search=" + task).assertShows("Closed");
    assertThat(console.getTexts(".badge")).containsExactly("Closed");
    console
        .openView("users?iam_id=" + userId)
        .click("Adjust points")
        .fill("amount", "1,000")
        .fill("reason", "Gift")
        .click("Adjust");
    console.assertFieldError("amount", "plain digits, such as 1000");
    console
        .openView("exports")
        .assertShows("Asia/Tokyo")
        .fill("file", "time.csv")
        .fill("task_key", task)
        .fill("from", "2027-01-01")
        .fill("to", "2027-01-31")
        .click("Download");
    assertThat(console.awaitDownload("time_" + task + "_from-2027-01-01_to-2027-01-31.csv"))
        .contains("duration_ms");
  }
}
