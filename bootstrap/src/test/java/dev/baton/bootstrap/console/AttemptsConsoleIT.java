package dev.baton.bootstrap.console;

import static dev.baton.bootstrap.console.ConsoleExtension.LESSON;
import static dev.baton.bootstrap.console.ConsoleExtension.READ_KEY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.TestClock;
import dev.baton.web.support.ApiClient;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.node.ObjectNode;

/** How the console revokes completions, and shows attempts, validity, budgets and imports. */
@Tag("slow")
class AttemptsConsoleIT {
  private static final String COMPLETIONS = "[aria-label=Completions]";
  private static final String PROGRESS = "[aria-label=Progress]";
  private static final String TIMELINE = "section[aria-label^=Timeline]";

  @RegisterExtension private static final ConsoleExtension fixture = new ConsoleExtension();

  private final TestClock clock = fixture.getClock();
  private final ConsolePage console = fixture.getPage();
  private final String userId = ApiClient.generateName("user");
  private final ApiClient user = fixture.createUserClient(userId);
  private final ApiClient backend = fixture.createBackendClient();

  @Test
  void revokesLessonWithItsCourseAndReportsShortfall() {
    String markup = "<b id=x>&amp;</b>";
    String lesson = fixture.defineLesson(",'title':'Safety " + markup + "'");
    String course = fixture.defineCourse(lesson);
    fixture.saveTime(user, lesson, 60);
    backend
        .withHeader("Idempotency-Key", userId)
        .post("/api/admin/users/" + userId + "/points", Map.of("amount", -6, "reason", "Shop"))
        .assertOk();

    openUserRecord().clickByAriaLabel("Revoke " + lesson + " (Once, attempt 1)");

    assertThat(console.getText("dialog"))
        .contains("User\n" + userId, "Domain\ndefault", "Task\nSafety " + markup)
        .contains("Attempt\n1", "Points\n5", "Courses, totals and streaks", "taken again");
    assertThat(console.getFocusedName()).isEqualTo("Cancel");
    console.assertAccessible().click("Revoke").assertFieldError("reason", "must not be blank");
    console.fill("reason", "Wrong person " + markup).click("Revoke");
    console.assertShows(
        "Revoked %s (Once, attempt 1), %s (Once, attempt 1).".formatted(lesson, course),
        "Reversed 8 points. Shortfall: 6 points",
        "With " + lesson + ": Wrong person " + markup,
        "In part, by entry",
        "Revoked a completion",
        lesson + ", 5 points reversed");
    assertThat(console.getTexts(COMPLETIONS + " .badge")).containsExactly("Revoked", "Revoked");
    assertThat(console.findElements(COMPLETIONS + " :is(a, button), #x")).isEmpty();
    assertThat(user.getBalance()).isZero();
    console.assertAccessible().click("Overview").fill("task_key", lesson).click("Show");
    console.assertShows("0 completions of " + lesson, "Revoked and imported completions are not");
  }

  @Test
  void revokesBackdatedWaiverInThePeriodOfEarnedAt() {
    String task = backend.defineTask(LESSON.formatted("DAILY", ""));
    Map<String, String> waiver =
        Map.of("task_key", task, "reason", "Outage", "at", "2026-11-01T10:00:00Z");
    backend.post("/api/admin/users/" + userId + "/waivers", waiver).assertOk();
    fixture.saveTime(user, task, 60);

    openUserRecord().clickByAriaLabel("Revoke " + task + " (2026-11-01, attempt 1)");
    console.fill("reason", "No outage").click("Revoke");

    console.assertShows("Revoked " + task + " (2026-11-01, attempt 1). Reversed 5 points.");
    assertThat(console.getText("#notice")).doesNotContain("Shortfall");
    assertThat(user.get("/api/growth/tasks/" + task).getText("today_status")).isEqualTo("done");
  }

  @Test
  void retryAfterLostResponseKeepsLaterAttempt() {
    String task = fixture.defineLesson("");
    fixture.saveTime(user, task, 60);
    openUserRecord()
        .dropNextResponseAndDisconnect()
        .click("Revoke")
        .fill("reason", "Cheated")
        .click("Revoke");
    console.assertShows("may or may not have taken effect");
    clock.advance(1000);
    fixture.saveTime(user, task, 60);

    console.reconnect().click("Revoke").assertShows("The earlier request had taken effect");

    assertThat(console.getTexts(COMPLETIONS + " .badge")).containsExactly("Valid", "Revoked");
    assertThat(user.getBalance()).isEqualTo(5);
  }

  @Test
  void readKeyHasNoRevokeButton() {
    fixture.saveTime(user, fixture.defineLesson(""), 60);

    console.openViewWithKey(READ_KEY, "users?iam_id=" + userId).assertShows("Attempt 1", "Receipt");

    assertThat(console.getTexts("button")).doesNotContain("Revoke");
  }

  @Test
  void timelineSeparatesCurrentAttemptFromRevokedOne() {
    String task = fixture.defineLesson("");
    fixture.saveTime(user, task, 60);
    revokeCompletion(task);
    fixture.saveTime(user, task, 20);

    openUserRecord().assertShows("Timeline: " + task).assertAccessible();

    assertThat(console.getText(TIMELINE))
        .contains("Credited in all attempts\n1 min 20 s", "20 s of 1 min", "Short by\n40 s")
        .contains("Earned\nNot in this attempt", "those of attempt 2 alone")
        .doesNotContain("was edited");
    assertThat(console.getTexts(".attempts .badge")).containsExactly("Not done", "Revoked");
    assertThat(console.getText(PROGRESS)).contains("Not done\nAttempt 2");
  }

  @Test
  void waiverAfterRevocationIsNotDatedByTheRevokedAttempt() {
    String task = fixture.defineLesson("");
    fixture.saveTime(user, task, 60);
    revokeCompletion(task);
    clock.set("2026-11-05T12:00:00Z");

    openUserRecord().click("Timeline").click("Waive this task").fill("reason", "Exempt");

    console.click("Waive").assertShows("for 5 points", "Waived as of\n2026-11-05 12:00:00");
  }

  @Test
  void showsEveryCompletionOfRepeatableTaskAndItsBudget() {
    String event = ApiClient.generateName("invited");
    String task = ApiClient.generateName("invite");
    console
        .openView("tasks/edit")
        .fill("task_key", task)
        .fill("points", "2")
        .fill("evaluator", "count");
    console.fill("event", event).fill("need_count", "1").fill("max_completions_per_user", "3");
    console.fill("max_completions_total", "2").click("Save").assertShows("Created " + task);
    for (int index = 0; index < 2; index++) {
      clock.advance(1000);
      Map<String, String> body = Map.of("event_id", event + index, "name", event, "iam_id", userId);
      backend.post("/api/admin/events", body).assertOk();
    }

    openUserRecord().click("Timeline").assertShows("budget of 2 completions").assertAccessible();

    assertThat(console.getText(PROGRESS)).contains("Attempt 3", "2 other completions");
    assertThat(console.getTexts(".attempts .badge")).containsExactly("Not done", "Valid", "Valid");
  }

  @Test
  void marksValidityThroughRenewalAndExpiry() {
    String task = fixture.defineLesson(",'valid_for_days':10,'renew_before_days':3");
    fixture.saveTime(user, task, 60);

    openUserRecord().assertShows("Next attempt starts\n2026-11-10 09:00:59").assertAccessible();
    assertThat(console.getText(PROGRESS)).contains("Done\nValid until 2026-11-13 09:00:59");

    clock.advance(Duration.ofDays(8));
    openUserRecord().assertShows("Renewal open\nAttempt 2");
    assertThat(console.getTexts(COMPLETIONS + " .badge")).containsExactly("Valid");

    clock.advance(Duration.ofDays(2));
    openUserRecord().click("Timeline").assertShows("Expired\n2026-11-13 09:00:59");
    assertThat(console.getTexts(PROGRESS + " .badge")).containsExactly("Expired");
    assertThat(console.getText(COMPLETIONS))
        .contains("Expired\nWas valid until 2026-11-13 09:00:59");
    console.assertAccessible();
  }

  @Test
  void filtersAndExportsProgressByExpiry() {
    String task = fixture.defineLesson(",'valid_for_days':100");
    importCompletion("expired-user", task, 100, 0);
    importCompletion("expiring-user", task, 70, 0);
    importCompletion("valid-user", task, 69, 0);

    console
        .openView("tasks/progress?task_key=" + task)
        .assertShows("valid-user")
        .assertAccessible();
    assertThat(console.getTexts("td .badge"))
        .containsExactlyInAnyOrder("Expired", "Imported", "Imported");
    console.fill("validity", "Expired").click("Filter");
    awaitListedUsers("expired-user");
    console.fill("validity", "Expires within 30 days").click("Filter");
    awaitListedUsers("expiring-user");

    console.click("Download CSV");
    String bounds = "_expires-from-2026-11-03T09-00-00.001Z_expires-to-2026-12-03T09-00-00.001Z";
    assertThat(console.awaitDownload("progress_" + task + bounds + ".csv"))
        .contains("expiring-user")
        .doesNotContain("expired-user", "valid-user");

    console.click("Exports").fill("file", "progress.csv").fill("task_key", task);
    console.fill("expires_to", "2026-11-03").assertAccessible().click("Download");
    assertThat(console.awaitDownload("progress_" + task + "_expires-to-2026-11-03.csv"))
        .contains("expired-user")
        .doesNotContain("expiring-user");

    console
        .openView("tasks/progress?task_key=" + fixture.defineLesson(""))
        .assertShows("Nobody has begun");
    assertThat(console.findElements("[name=validity]")).isEmpty();
  }

  @Test
  void separatesImportedTimeFromMeasuredTime() {
    String imported = fixture.defineLesson("");
    String measured = fixture.defineLesson("");
    String total =
        backend.defineTask(
            "{'evaluator':'total','period':'ONCE','points':9,'need_seconds':100,'of':['%s','%s']}"
                .formatted(imported, measured));
    importCompletion(userId, imported, 30, 50_000);
    fixture.saveTime(user, measured, 20);

    console.openView("tasks/progress?task_key=" + total);
    console.assertShows("1 min 10 s of 1 min 40 s (20 s measured, the rest imported)");
    fixture.saveTime(user, measured, 30);
    openUserRecord().clickByAriaLabel("Timeline of " + imported + ", Once");

    console.assertShows("Imported as of\n2026-10-04 09:00:00", "measured no time for this import");
    assertThat(console.getText(PROGRESS))
        .contains("0 s of 1 min", "(50 s measured, the rest imported)");
    assertThat(console.getText(COMPLETIONS))
        .contains("Imported\nSource: Old LMS\n50 s imported, 0 s measured")
        .contains("1 task imported", "50 s imported, 50 s measured")
        .doesNotContain("Earned by");
    assertThat(console.getText("[aria-label=Actions]"))
        .contains("Imported a completion\n" + imported, "Source: Old LMS");
    console.assertAccessible();

    console.click("Exports").fill("task_key", total).fill("file", "hours.csv");
    assertThat(console.findElements("[name=task_key]")).isEmpty();
    console.fill("from", "2026-10-01").assertAccessible().click("Download");
    assertThat(console.awaitDownload("hours_from-2026-10-01.csv"))
        .contains(userId + "\",50000,50000");
  }

  @Test
  void auditLogMarksErasedUserOfImportAndRevocation() {
    String task = fixture.defineLesson("");
    importCompletion(userId, task, 30, 0);
    revokeCompletion(task);
    backend.send("DELETE", "/api/admin/users/" + userId, "").assertOk();

    console
        .openView("actions?task_key=" + task)
        .assertShows("Revoked a completion")
        .assertAccessible();

    assertThat(console.getTexts("tbody tr"))
        .filteredOn(row -> row.contains("a completion"))
        .hasSize(2)
        .allMatch(row -> row.contains("An erased user"));
  }

  @Test
  void taskFormSavesKeepsAndClearsLimits() {
    String task = ApiClient.generateName("safety");
    String path = "/api/admin/tasks/" + task;
    console
        .openView("tasks/edit")
        .fill("task_key", task)
        .fill("points", "1")
        .fill("need_seconds", "60");
    assertThat(console.findElements("[name=valid_for_days]")).isEmpty();
    console.fill("period", "ONCE").fill("valid_for_days", "365").fill("renew_before_days", "365");
    console.fill("max_completions_total", "100").click("Save");
    console.assertFieldError("renew_before_days", "less than valid_for_days").assertAccessible();
    console.fill("renew_before_days", "30").click("Save").assertShows("Created " + task);
    ObjectNode expected = fetchDefinition(path);
    expected.put("valid_for_days", 365).put("renew_before_days", 30);
    expected.put("max_completions_total", 100).put("title", "Renamed");

    console.openView("tasks/edit?task_key=" + task).fill("title", "Renamed").click("Save");
    console.assertShows("Saved " + task);
    assertThat(fetchDefinition(path)).isEqualTo(expected);

    console.click("Renamed").fill("valid_for_days", "").fill("renew_before_days", "");
    console.click("Save").assertShows("Saved " + task);
    expected.remove(List.of("valid_for_days", "renew_before_days"));
    assertThat(fetchDefinition(path)).isEqualTo(expected);
  }

  private ConsolePage openUserRecord() {
    return console.openView("users?iam_id=" + userId);
  }

  private void awaitListedUsers(String... expectedUserIds) {
    ConsolePage.awaitWithTimeout()
        .untilAsserted(() ->
            assertThat(console.getTexts("td[data-label=User]")).containsExactly(expectedUserIds));
  }

  private void revokeCompletion(String task) {
    Map<String, String> revocation = Map.of("task_key", task, "reason", "Wrong person");
    backend.post("/api/admin/users/" + userId + "/revocations", revocation).assertOk();
    clock.advance(Duration.ofSeconds(10));
  }

  private void importCompletion(String iamId, String task, int ageDays, long timeMs) {
    String earnedAt = clock.instant().minus(Duration.ofDays(ageDays)).toString();
    Map<String, Object> item =
        Map.of(
            "iam_id", iamId,
            "task_key", task,
            "earned_at", earnedAt,
            "time_ms", timeMs,
            "source", "Old LMS");
    backend.post("/api/admin/imports", Map.of("items", List.of(item))).assertOk();
  }

  /** Returns the task at {@code path} without its {@code etag}, which every edit changes. */
  private ObjectNode fetchDefinition(String path) {
    return ((ObjectNode) backend.get(path).assertOk().parseJson()).without("etag");
  }
}
