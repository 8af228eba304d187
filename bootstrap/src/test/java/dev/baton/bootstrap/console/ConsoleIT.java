package dev.baton.bootstrap.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.openqa.selenium.Keys.ENTER;
import static org.openqa.selenium.Keys.ESCAPE;

import dev.baton.bootstrap.support.SharedNodeTestBase;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WindowType;
import tools.jackson.databind.node.ObjectNode;

@Tag("slow")
class ConsoleIT extends SharedNodeTestBase {
  private static final String DWELL =
      "{'evaluator':'dwell','period':'DAILY','points':5,'need_seconds':60}";

  @AutoClose private static ConsolePage console;

  @BeforeAll
  static void startBrowser() {
    console = ConsolePage.of(node.api());
  }

  @AfterEach
  void assertNoBrowserErrors() {
    assertThat(console.getBrowserErrors()).isEmpty();
  }

  @Test
  void createsTaskShowsTimelineWaivesAndExports() {
    String task = ApiClient.generateName("lesson");
    console.openView("tasks").click("New task").fill("task_key", task).fill("title", "阅读案例");
    console
        .fill("points", "7")
        .fill("need_seconds", "60")
        .click("Save")
        .assertShows("Created " + task);

    ApiResponse session = user.startSession(task).assertOk();
    for (long gap : new long[] {10_000, 20_000, 4_000, 6_000}) {
      clock.advance(gap);
      session = user.sendHeartbeat(session, "save", true).assertOk();
    }

    console.click("Users").fill("iam_id", userId).click("Look up");
    console.assertShows("Timeline: 阅读案例", "20 s in 2 spans", "20 s in 1 gap", "Short by\n40 s");
    assertThat(console.getTexts(".track > *")).containsExactly("10 s", "20 s", "10 s");
    Rectangle track = console.findElement(".track").getRect();
    Rectangle gap = console.findElement(".track .gap").getRect();
    assertThat(gap.x).isCloseTo(track.x + track.width / 4, within(2));
    assertThat(gap.width).isCloseTo(track.width / 2, within(2));
    console
        .click("Exact times")
        .assertShows("Gap 2026-11-03 09:00:10.000 2026-11-03 09:00:30.000 20 s");
    console.assertAccessible();

    // The dispute comes a day later, and the waiver still goes to the day in question.
    clock.advance(Duration.ofDays(1));
    console.click("Waive this task").click("Waive").assertFieldError("reason", "must not be blank");
    console.assertAccessible().fill("reason", "网络中断").click("Waive");
    console.assertShows("Waived " + task + " (2026-11-03), for 7 points.").assertAccessible();
    assertThat(user.getBalance()).isEqualTo(7);

    console
        .openView("overview?task_key=" + task)
        .assertShows("1 completion of " + task + " earned")
        .assertAccessible();
    console.click("Exports").assertShows("First day").fill("task_key", task).click("Download");
    assertThat(console.awaitDownload("completions_" + task + ".csv"))
        .isEqualTo(backend.get("/api/admin/exports/completions.csv?task_key=" + task).body())
        .contains(userId, "网络中断");
    console.assertShows(".csv is complete").assertAccessible();
  }

  @Test
  void rendersMarkupAsText() {
    String markup = "<b id=x>&amp;</b>";
    String task = ApiClient.generateName("task");
    String markupUserId = markup + "/?#%+ " + userId;
    console.openView("tasks/edit").fill("task_key", task).fill("title", "title" + markup);
    console.fill("points", "1").fill("need_seconds", "60").fill("cases", "</textarea>" + markup);
    console.click("Save").assertShows("Created", "title" + markup);
    assertThat(console.findElements("#x")).isEmpty();
    console.click("title" + markup);
    assertThat(console.findControl("cases").getDomProperty("value"))
        .isEqualTo("</textarea>" + markup);
    assertThat(console.getTexts("h1")).containsExactly("title" + markup);

    ApiClient caller = anonymous.asUser(markupUserId);
    ApiResponse session =
        caller.post(
            "/api/growth/tasks/" + task + "/sessions", Map.of("case_id", "</textarea>" + markup));
    clock.advance(5000);
    caller.sendHeartbeat(session.assertOk(), "save", true).assertOk();

    console.click("Users").fill("iam_id", markupUserId).click("Look up");
    console
        .click("Waive this task")
        .assertShows("User\n" + markupUserId)
        .fill("reason", "why" + markup);
    console.click("Waive").assertShows("Waived").click("Adjust points").fill("amount", "2");
    console.fill("reason", "gift" + markup).click("Adjust").assertShows("The balance is 3.");
    console.assertShows(
        markupUserId,
        "Timeline: title" + markup,
        "Case </textarea>" + markup,
        "why" + markup,
        "gift" + markup);
    assertThat(console.findElements("#x")).isEmpty();
    console.click("Erase user").click("Erase").assertShows("Erased " + markupUserId);
  }

  @Test
  void contentSecurityPolicyAllowsOnlyOwnFilesAndTrustedTypes() {
    for (String path : List.of("/console", "/verify")) {
      assertThat(anonymous.get(path).assertOk().findHeader("content-security-policy").orElseThrow())
          .contains("default-src 'none'", "script-src 'self';", "frame-ancestors 'none'")
          .doesNotContain("unsafe");
    }
    anonymous.send("HEAD", "/console", "").assertOk();
    anonymous.get("/console/views/").assertProblem(404, "route_not_found");
    anonymous.get("/console/missing.js").assertProblem(404, "route_not_found");

    console.openView("exports");
    assertThatThrownBy(() -> console.browser().executeScript("document.body.innerHTML = '<b>'"))
        .hasMessageContaining("TrustedHTML");
    assertThat(console.getBrowserErrors()).singleElement().asString().contains("TrustedHTML");
  }

  @Test
  void ignoresKeyInUrlAndKeepsTypedKeyPerTab() {
    var browser = console.browser();
    console.openView("tasks").click("Sign out").assertShows("Sign in");
    console
        .loadPage("/console/#key=" + ApiClient.API_KEY)
        .assertShows("Sign in", "works only in the demo");
    assertThat(browser.getCurrentUrl()).isEqualTo(anonymous.baseUri() + "/console");
    console.fill("key", ApiClient.API_KEY).click("Sign in").assertShows("Completions per day");
    console.loadPage("/console").assertShows("Completions per day");

    String tab = browser.getWindowHandle();
    browser.switchTo().newWindow(WindowType.TAB);
    console.loadPage("/console").assertShows("Sign in");
    browser.close();
    browser.switchTo().window(tab);

    console.click("Sign out").assertShows("Sign in").loadPage("/console").assertShows("Sign in");
    console
        .fill("key", "错 key")
        .click("Sign in")
        .assertShows("Baton refused the key")
        .assertAccessible();
  }

  @Test
  void buildsFormFromEvaluatorAndShowsFieldErrors() {
    String existingKey = anonymous.defineTask(DWELL);
    String task = ApiClient.generateName("quiz");
    console.openView("tasks/edit").fill("evaluator", "count").fill("task_key", existingKey);
    assertThat(console.findElements("[name=need_seconds]")).isEmpty();

    console.fill("points", "3").fill("event", "quiz.seen");
    console.fill("need_count", "many").fill("distinct", "true").click("Save");
    console.assertFieldError("need_count", "must be a whole number");
    assertThat(console.getFocusedName()).isEqualTo("need_count");
    console.assertAccessible().fill("need_count", "2").fill("closes_at", "2027-03-01T09:00");
    console.click("Save").assertFieldError("task_key", "exists").fill("task_key", task);
    console.click("Save").assertShows("Created " + task).assertAccessible();

    ApiResponse saved = backend.get("/api/admin/tasks/" + task).assertOk();
    assertThat(saved.getText("distinct")).isEqualTo("true");
    assertThat(saved.getLong("closes_at")).isEqualTo(1_803_891_600_000L);
  }

  @Test
  void editingOrDisablingTaskPreservesOtherFields() {
    String task =
        anonymous.defineTask(
            """
            {'evaluator':'coverage','period':'WEEKLY','points':5,'duration_seconds':61.25,
             'need_percent':80,'max_rate':1.5,'max_gap_ms':7000,'zone':'user','cases':[' a, b '],
             'opens_at':'2026-10-25T02:30:15.123+01:00','closes_at':'2027-01-01T00:00:00Z'}
            """);
    String path = "/api/admin/tasks/" + task;
    ObjectNode expected = fetchDefinition(path);

    console.openView("tasks/edit?task_key=" + task).fill("title", "Renamed").fill("closes_at", "");
    backend.put(path, expected.put("points", 6)).assertOk();
    console.click("Save").assertShows("points: 5 → 6").click("Save").assertShows("Saved " + task);
    expected.put("title", "Renamed").remove("closes_at");
    assertThat(fetchDefinition(path)).isEqualTo(expected);

    backend.put(path, expected.put("points", 7)).assertOk();
    console.click("Disable").click("Disable").assertShows("Disabled " + task);
    assertThat(fetchDefinition(path)).isEqualTo(expected.put("enabled", false));
  }

  @Test
  void createsCourseAndListsUnfinishedUsers() {
    String first = ApiClient.generateName("first");
    String second = ApiClient.generateName("second");
    String course = ApiClient.generateName("course");
    console.openView("tasks/edit").fill("task_key", first).fill("points", "1");
    console.fill("evaluator", "checkin").click("Save").assertShows("Created " + first);
    console.click("New task").fill("task_key", second).fill("points", "1");
    console.fill("need_seconds", "60").fill("exclusive", "desk").fill("position", "-2");
    console.fill("requires", "nobody").fill("meta", "{link: 1}").click("Save");
    console
        .assertFieldError("meta", "is not JSON")
        .fill("meta", "{\"link\": [1, true]}")
        .click("Save");
    console.assertFieldError("requires", "'nobody', which does not exist").assertAccessible();
    console.fill("requires", first + "\n\n").click("Save").assertShows("Created " + second);
    console.click("New task").fill("task_key", course).fill("points", "9").fill("period", "YEARLY");
    console.fill("evaluator", "all").fill("of", first + "\n" + second).click("Save");
    console.assertShows("Created " + course);

    ApiResponse locked = user.get("/api/growth/tasks/" + second).assertOk();
    assertThat(locked.body()).contains("\"meta\":{\"link\":[1,true]}", "\"position\":-2");
    assertThat(locked.getNode("locked_by").get(0).asString()).isEqualTo(first);
    user.post("/api/growth/tasks/" + first + "/check-ins", Map.of()).assertOk();

    console
        .click("Progress")
        .assertShows("Progress: " + course, userId, "1 of 2 tasks")
        .assertAccessible();
    console.fill("status", "Done").click("Filter").assertShows("Nobody matches.");
    console.fill("status", "Not done").fill("period_start", "2026-11-03").click("Filter");
    console.assertShows(userId).click("Download CSV");
    assertThat(console.awaitDownload("progress_" + course + "_todo_2026-11-03.csv"))
        .contains(userId, course, "\"todo\",1,2");
    console
        .click(userId)
        .assertShows("Timeline: " + course)
        .click("Users")
        .assertShows("Lifetime points", "Look up");
    console.assertAccessible().click("Exports").fill("file", "progress.csv");
    assertThat(console.findElements("[name=from]")).isEmpty();
  }

  @Test
  void showsMissedPresenceCheckInTimelineAndReceipt() {
    String task = ApiClient.generateName("checked");
    console
        .openView("tasks/edit")
        .fill("task_key", task)
        .fill("points", "1")
        .fill("need_seconds", "9");
    console.fill("check_every_seconds", "9").click("Save").assertShows("Created " + task);
    ApiResponse session = user.startSession(task).assertOk();
    clock.advance(9000);
    session = user.sendHeartbeat(session).assertOk();
    clock.advance(61_000);
    user.sendHeartbeat(session, "answer", session.getText("check/id")).assertOk();

    console.openView("users?iam_id=" + userId).assertShows("Presence checks", "09:01:10", "missed");
    console
        .assertAccessible()
        .click("Receipt")
        .click("Technical details")
        .assertShows("Genuine", "0 of 1 answered in time");
    console.assertAccessible();
  }

  @Test
  void fileManagedTaskIsReadOnly() {
    console.openView("tasks/edit?task_key=clip-watch").assertShows("Set in the tasks file");
    assertThat(console.findControl("points").isEnabled()).isFalse();
    console.assertAccessible();
  }

  @Test
  void showsSkippedVideoRanges() {
    ApiResponse session =
        user.post(
            "/api/growth/tasks/clip-watch/sessions",
            Map.of("case_id", "relay-clip", "readings", Map.of("position_ms", 0)));
    for (int position : new int[] {4_000, 15_000, 18_000}) {
      clock.advance(4000);
      Map<String, Integer> readings = Map.of("position_ms", position);
      session =
          user.sendHeartbeat(
                  session, "save", true, "resume", position == 15_000, "readings", readings)
              .assertOk();
    }
    console.openView("users?iam_id=" + userId).assertShows("7 s of 20 s (35%)");
    assertThat(console.getTexts(".played-ranges .track .span"))
        .containsExactly("0:00–0:04", "0:15–0:18");
    assertThat(console.getTexts(".played-ranges .track .gap"))
        .containsExactly("0:04–0:15", "0:18–0:20");
    console.assertAccessible();
  }

  @Test
  void showsDistantVisitsInSeparateRowsForUserZoneAndTenant() {
    String task = anonymous.defineTask(DWELL);
    Map<String, Object> claims = ApiClient.createClaims(userId);
    claims.putAll(Map.of("zoneinfo", "Asia/Tokyo", "domain_id", "a&b"));
    ApiClient caller = anonymous.withBearerToken(ApiClient.signJwt(claims));
    for (int visit = 0; visit < 2; visit++) {
      ApiResponse session = caller.startSession(task).assertOk();
      clock.advance(9_068);
      caller.sendHeartbeat(session, "save", true).assertOk();
      clock.advance(Duration.ofHours(2));
    }
    console.openView("users?iam_id=" + userId + "&domain_id=" + URLEncoder.encode("a&b", UTF_8));
    console.assertShows("2026-11-03 18:00:00 to 18:00:09", "Gap of 2 h", "18.136 s in 2 spans");
    assertThat(console.findElements(".span-group")).hasSize(2);
    console.fill("zone", "UTC").assertShows("2026-11-03 09:00:00 to 09:00:09");
    console.click("Waive this task").fill("reason", "Agreed").click("Waive").assertShows("Waived");
    assertThat(caller.getBalance()).isEqualTo(5);
  }

  @Test
  void findsAdjustsAndErasesUserByKeyboard() {
    console.openView("overview").click("Sign out").assertShows("Sign in");
    console.tabTo("API key").pressKeys(ApiClient.API_KEY, ENTER).assertShows("Completions per day");
    console.tabTo("Users").pressKeys(ENTER).assertShows("Look up");
    console
        .tabTo("User id, or empty for all")
        .pressKeys(userId, ENTER)
        .assertShows("Nothing is kept for")
        .assertAccessible();
    console.tabTo("Adjust points").pressKeys(ENTER).tabTo("Amount").pressKeys("-4");
    console.tabTo("Reason").pressKeys("Goodwill", ENTER);
    assertThat(console.findElement("form > .error:not(:empty)").getText()).contains("balance");
    console.tabTo("Amount").pressKeys("4", ENTER).assertShows("The balance is 4.", "No progress");

    console.tabTo("Erase user").pressKeys(ENTER).assertShows("cannot be undone").assertAccessible();
    assertThat(console.getFocusedName()).isEqualTo("Cancel");
    console.pressKeys(ESCAPE);
    assertThat(console.getFocusedName()).isEqualTo("Erase user");
    assertThat(user.getBalance()).isEqualTo(4);

    console.pressKeys(ENTER).tabTo("Erase").pressKeys(ENTER).assertShows("Erased " + userId);
    backend.get("/api/admin/users/" + userId).assertProblem(404, "user_not_found");
  }

  @Test
  void trimsUserIdAndCanEraseIdWithTrailingSpace() {
    user.startSession("case-view-daily").assertOk();
    console.openView("users").fill("iam_id", userId + " ").click("Look up").click("Waive a task");
    console
        .fill("task_key", "clip-watch")
        .assertShowsIn("dialog", "Watch the clip")
        .fill("reason", "Agreed")
        .click("Waive")
        .assertShows("Waived");
    assertThat(user.getBalance()).isPositive();

    anonymous.asUser(userId + " ").startSession("case-view-daily").assertOk();
    console.openView("users").fill("iam_id", userId + " ").click("Look up").click("Show that user");
    console.assertShows("begins or ends with a space").assertAccessible();
    console.click("Erase user").click("Erase").assertShows("Erased");
    backend.get("/api/admin/users/" + userId + "%20").assertProblem(404, "user_not_found");
    assertThat(user.getBalance()).isPositive();
  }

  @Test
  void showsAndErasesUserWithDotSegmentId() {
    anonymous.asUser("..").startSession("case-view-daily").assertOk();
    console.openView("users?iam_id=..").click("Erase user").click("Erase").assertShows("Erased ..");
  }

  @Test
  void failedViewShowsErrorAndCanBeRetried() {
    String task = ApiClient.generateName("task");
    console
        .openView("tasks/edit?task_key=" + task)
        .assertShows("could not be loaded", "No task has")
        .assertAccessible();
    backend.put("/api/admin/tasks/" + task, DWELL.replace('\'', '"')).assertOk();
    console.click("Try again").assertShows("Where and when");
  }

  /** Returns the task at {@code path} without its {@code etag}, which every edit changes. */
  private ObjectNode fetchDefinition(String path) {
    return ((ObjectNode) backend.get(path).assertOk().parseJson()).without("etag");
  }
}
