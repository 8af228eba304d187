package dev.baton.bootstrap.console;

import static dev.baton.bootstrap.console.ConsoleExtension.LESSON;
import static dev.baton.bootstrap.console.ConsoleExtension.TENANT_KEY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.TestClock;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.node.ObjectNode;

/** How the console shows edits, their re-evaluation jobs, and the records that follow from them. */
@Tag("slow")
class RecordsConsoleIT {
  @RegisterExtension private static final ConsoleExtension fixture = new ConsoleExtension();

  private final TestClock clock = fixture.getClock();
  private final ConsolePage console = fixture.getPage();
  private final String name = ApiClient.generateName("user");
  private final ApiClient user = fixture.createUserClient(name);
  private final ApiClient backend = fixture.createBackendClient();

  @Test
  void anEditShowsItsJobAfterSavingOnTheProgressViewAndInTheOverview() {
    String task = fixture.defineLesson("");
    fixture.saveTime(user, task, 40);

    console.openView("tasks/edit?task_key=" + task).fill("need_seconds", "30").click("Save");

    console
        .assertShows("Saved " + task, "Re-evaluations", "Finished", "1 new completion")
        .assertAccessible();
    console
        .click("Progress")
        .assertShows("40 s of 30 s", "Done", "1 new completion")
        .assertAccessible();
    console
        .openView("overview?task_key=" + task)
        .assertShows("1 new completion", "date that it was earned");
    console.assertAccessible();
    assertThat(user.getBalance()).isEqualTo(5);
  }

  @Test
  void aRunningJobIsPolledThroughAFailedReadAndRedrawsTheRowsWhenItFinishes() {
    String task = fixture.defineLesson("");
    console.openView("tasks?search=" + task);
    // A real job over a few users finishes before the first poll.
    console.runScript(
        """
        window.job = { id: 1, task_keys: [], domain_id: null, status: "running", percent: 10,
          user_count: 1200, completion_count: 7, failure_count: 0, created_at: 1e12, finished_at: null };
        const realFetch = fetch;
        window.fetch = async (url, request) => {
          if (!url.includes("reevaluations")) return realFetch(url, request);
          if (window.offline) throw new TypeError("Failed to fetch");
          return Response.json({ items: [job], next_cursor: null });
        };
        """);
    console
        .click("Progress")
        .assertShows("All tasks", "Running: 10%", "1,200 users", "Nobody has begun");
    console.assertAccessible();

    console.runScript("window.offline = true");
    console.assertShows("Progress could not be updated", "Running: 10%");
    console.runScript("window.offline = false; job.percent = 60");
    console.assertShows("Running: 60%");
    assertThat(console.findElement("main").getText()).doesNotContain("could not be updated");

    fixture.saveTime(user, task, 10);
    console.runScript(
        "Object.assign(job, { status: 'done', failure_count: 2, finished_at: 1e12 })");
    console.assertShows("Finished", "2 failed", name, "10 s of 1 min").assertAccessible();
  }

  @Test
  void disablingATaskInUseLinksToItsDependants() {
    String lesson = fixture.defineLesson("");
    String course = fixture.defineCourse(lesson);

    console.openView("tasks?search=" + lesson).click("Disable").click("Disable");
    console.assertShows("Nothing was changed. Edit first: " + course).assertAccessible();
    console.click(course).assertShows("1 of ").click(course).assertShows("Where and when");
    assertThat(console.findControl("of").getDomProperty("value")).isEqualTo(lesson);

    console.openView("tasks/edit?task_key=" + lesson).fill("enabled", "false").click("Save");
    console.assertShows("Nothing was changed. Edit first: " + course).assertAccessible();
  }

  @Test
  void aTenantsOwnTaskIsNotPublishedByClearingItsDomains() {
    String task = ApiClient.generateName("own");
    Map<String, Object> definition = Map.of("evaluator", "checkin", "period", "ONCE", "points", 1);
    backend.withBearerToken(TENANT_KEY).put("/api/admin/tasks/" + task, definition).assertOk();

    console.openView("tasks/edit?task_key=" + task).fill("domains", "").click("Save");

    console.assertFieldError("domains", "acme").assertAccessible();
    console.fill("domains", "acme\nglobex").click("Save").assertShows("Saved " + task);
  }

  @Test
  void aStoredTaskThatCannotBeCompletedIsPointedOut() {
    String lesson = fixture.defineLesson("");
    String course = fixture.defineCourse(lesson);
    fixture.saveTime(user, lesson, 10);
    new RowSeeder(fixture.getNode()).disableTask(lesson);
    String problem = backend.get("/api/admin/tasks/" + course).getText("completion_problem");

    console.openView("tasks?search=" + course);

    console.assertShows("1 task cannot be completed: " + course, "Unachievable", problem);
    console
        .assertAccessible()
        .click(course)
        .assertShows("This task cannot be completed. " + problem);
    console
        .assertAccessible()
        .fill("enabled", "false")
        .click("Save")
        .assertShows("Saved " + course);
    assertThat(console.findElement("main").getText())
        .doesNotContain("cannot be completed", "Unachievable");
  }

  @Test
  void waiversShowRealAmountsTheDateEarnedAndTheWaivedCount() {
    String first = fixture.defineLesson("");
    String second = fixture.defineLesson("");
    String course = fixture.defineCourse(first, second);
    fixture.saveTime(user, first, 1);
    waiveTask(first, "2026-03-05T10:00:00Z");
    waiveTask(second, "2026-03-06T10:00:00Z");

    console.openView("tasks/progress?task_key=" + first);
    console.assertShows("1 s of 1 min", "Waived", "2026-03-05 10:00:00", "Recorded 2026-11-03");
    console
        .assertAccessible()
        .click(name)
        .assertShows("Waived as of\n2026-03-05 10:00:00", "2 tasks waived");
    assertThat(console.findElement("[aria-label=Completions]").getText())
        .contains(course, "2026-03-06 10:00:00")
        .doesNotContain("Earned by");
    assertThat(console.getTexts("[aria-label=Progress] .badge"))
        .containsExactlyInAnyOrder("Waived", "Waived", "Done");
    console.assertAccessible();
  }

  @Test
  void completionsAreExportedByTheDateEarned() {
    String task = fixture.defineLesson("");
    waiveTask(task, "2025-03-05T10:00:00Z");
    fixture.saveTime(fixture.createUserClient(ApiClient.generateName("other")), task, 60);

    console.openView("exports").fill("task_key", task).fill("earned_from", "2025-01-01");
    console.fill("earned_to", "2025-12-31").assertAccessible().click("Download");

    String file = "completions_" + task + "_earned-from-2025-01-01_earned-to-2025-12-31.csv";
    assertThat(console.awaitDownload(file)).contains(name).doesNotContain("other");
    console.fill("file", "ledger.csv").click("Download").awaitDownload("ledger_" + task + ".csv");
    assertThat(console.findElements("[name=earned_from]")).isEmpty();
  }

  @Test
  void aWithdrawnTaskIsShownInTheRecordAndInItsProgressView() {
    String task = fixture.defineLesson(",'domains':['acme','globex']");
    fixture.saveTime(fixture.createUserClient(name, "acme"), task, 20);
    ObjectNode definition = getDefinition(task);
    definition.putArray("domains").add("globex");
    backend.put("/api/admin/tasks/" + task, definition).assertOk();

    for (String key : List.of(ApiClient.API_KEY, TENANT_KEY)) {
      console.openViewWithKey(key, "users?domain_id=acme&iam_id=" + name);
      console.assertShows("Timeline: " + task, "20 s of 1 min", "was withdrawn").assertAccessible();
      assertThat(console.findElement("main").getText()).doesNotContain("Waive this task", "globex");
    }
    console.openViewWithKey(TENANT_KEY, "tasks/progress?task_key=" + task);
    console.assertShows(name, "20 s of 1 min", "withdrawn from the domain").assertAccessible();
    console
        .openViewWithKey(TENANT_KEY, "tasks/progress?task_key=unknown")
        .assertShows("could not be loaded");
  }

  @Test
  void anEndedPeriodIsShownAgainstTheTargetThatItHad() {
    String task = backend.defineTask(LESSON.formatted("DAILY", ""));
    fixture.saveTime(user, task, 40);
    clock.advance(Duration.ofDays(1));
    backend.put("/api/admin/tasks/" + task, getDefinition(task).put("need_seconds", 30)).assertOk();

    console.openView("users?iam_id=" + name);

    console.assertShows("40 s of 1 min", "Short by\n20 s", "keeps the target that it had then");
  }

  @Test
  void aCheckThatIsDueAndWasNotAskedExplainsAReachedTarget() {
    String task = fixture.defineLesson(",'check_every_seconds':60");
    ApiResponse session = user.startSession(task).assertOk();
    clock.advance(60_000);
    user.sendHeartbeat(session, "save", true, "away", true).assertOk();

    console
        .openView("users?iam_id=" + name)
        .assertShows("1 min of 1 min", "a presence check is due");

    assertThat(console.findElement("main").getText()).doesNotContain("lowered");
  }

  private ObjectNode getDefinition(String task) {
    return (ObjectNode) backend.get("/api/admin/tasks/" + task).assertOk().parseJson();
  }

  private void waiveTask(String task, String at) {
    Map<String, String> waiver = Map.of("task_key", task, "reason", "Prior learning", "at", at);
    backend.post("/api/admin/users/" + name + "/waivers", waiver).assertOk();
  }
}
