package dev.baton.bootstrap.console;

import static dev.baton.bootstrap.console.ConsoleExtension.TENANT_KEY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.node.ObjectNode;

/** Tasks that share a key, concurrent edits, edits that restart progress, and deletion. */
@Tag("slow")
class TaskManagementConsoleIT {
  @RegisterExtension private static final ConsoleExtension fixture = new ConsoleExtension();

  private final ConsolePage console = fixture.getPage();
  private final String userId = ApiClient.generateName("user");
  private final ApiClient user = fixture.createUserClient(userId);
  private final ApiClient backend = fixture.createBackendClient();
  private final String key = ApiClient.generateName("intro");

  @Test
  void editsDisablesAndDeletesOnlyTheSelectedTaskOfAKey() {
    defineThreeTasksWithOneKey();

    console.openView("tasks?search=" + key).assertShows("3 of ").assertAccessible();
    console.click("Globex intro").assertShows("owned by the domain “globex”").fill("points", "21");
    console.click("Save").assertShows("Saved " + key + " of globex");
    console.clickByAriaLabel("Disable " + key + " of acme");
    console.assertShowsIn("dialog", "Task\nAcme intro", "Domains\nacme", "Points\n10");
    console.click("Disable").assertShows("Disabled " + key + " of acme");

    assertThat(describeTask("acme")).isEqualTo("Acme intro 10 false");
    assertThat(describeTask("globex")).isEqualTo("Globex intro 21 true");
    assertThat(describeTask("default")).isEqualTo("Shared intro 30 true");
    console.click("Globex intro").click("Delete task").click("Delete").assertShows("Deleted ");
    assertThat(describeTask("globex")).isEqualTo("Shared intro 30 true");
    assertThat(describeTask("acme")).isEqualTo("Acme intro 10 false");
  }

  @Test
  void reportsRecordsAndPickersUseTheTaskOfTheirTenant() {
    defineThreeTasksWithOneKey();
    fixture.saveTime(fixture.createUserClient(userId, "acme"), key, 20);
    fixture.saveTime(fixture.createUserClient("shared-learner"), key, 60);

    console.openView("tasks?search=" + key).clickByAriaLabel("Progress of " + key + " of acme");
    console.assertShows("Progress: Acme intro", "owned by acme", userId).assertAccessible();
    console.fill("status", "Not done").click("Filter").click("Download CSV");
    assertThat(console.awaitDownload("progress_" + key + "_acme_todo.csv")).contains(userId);
    console.click(userId).assertShows("Timeline: Acme intro").click("Waive this task");
    console
        .assertShowsIn("dialog", "Task\nAcme intro", "Points\n10")
        .findControl("task_key")
        .click();
    assertThat(console.findElement("option[value='" + key + "']").getDomProperty("text"))
        .isEqualTo("“Acme intro” (owned by acme)");

    console.openView("tasks?search=" + key).click("Acme intro").click("Completions");
    console.assertShows("“Acme intro” (owned by acme)", "0 completions of " + key);
    console.fill("domain_id", "").click("Show").assertShows("(shared)", "1 completion of " + key);
    console.click("Exports").fill("file", "time.csv").fill("task_key", key).click("Download");
    console.assertShows("Task: “Shared intro” (shared)");
    assertThat(console.awaitDownload("time_" + key + ".csv")).doesNotContain(userId);
  }

  @Test
  void createsATenantsTaskWithTheKeyOfAnotherTenantAndRejectsADuplicate() {
    defineTask("?domain_id=globex", "Globex intro", 20);

    console.openViewWithKey(TENANT_KEY, "tasks/edit");
    fillNewTask().click("Save").assertShows("Created " + key);
    console.openView("tasks/edit");
    fillNewTask().fill("points", "99").fill("domains", "acme").click("Save");
    console.assertFieldError("task_key", "exists").fill("domains", "initech").click("Save");

    console.assertShows("Created " + key + " of initech");
    assertThat(describeTask("acme")).isEqualTo(key + " 1 true");
    assertThat(describeTask("globex")).isEqualTo("Globex intro 20 true");
    console.click("Exports").fill("task_key", key).click("Download");
    console.assertFieldError("domain_id", "domain_id");
  }

  @Test
  void requiresConfirmationToReplaceASharedTaskAndRejectsMovingItOntoAnOwnTask() {
    defineTask("", "Shared intro", 30);
    console.openView("tasks/edit");

    fillNewTask().fill("domains", "acme").click("Save").assertShows("replaces the shared task");

    assertThat(describeTask("acme")).isEqualTo("Shared intro 30 true");
    console.findElement("[type=checkbox]").click();
    console.click("Save").assertShows("Created " + key + " of acme").click("Shared intro");
    console.fill("domains", "acme").click("Save").assertFieldError("domains", "its own task");
    assertThat(describeTask("acme")).isEqualTo(key + " 1 true");
  }

  @Test
  void keepsTypedValuesAndListsTheOtherEditAfterAConflict() {
    defineTask("", "Intro", 10);
    console.openView("tasks/edit?task_key=" + key).fill("title", "Mine").fill("position", "3");
    console.fill("reason", "Clearer");
    editTask(task -> task.put("title", "Theirs").put("points", 20));

    console.click("Save").assertShows("points: 10 → 20", "\"Theirs\" (you edited this too");

    assertThat(describeTask("default")).isEqualTo("Theirs 20 true");
    assertThat(Map.of("title", "Mine", "position", "3", "points", "20", "reason", "Clearer"))
        .allSatisfy((name, text) ->
            assertThat(console.findControl(name).getDomProperty("value")).isEqualTo(text));
    console.assertAccessible().click("Save").assertShows("Saved " + key);
    assertThat(describeTask("default")).isEqualTo("Mine 20 true");
  }

  @Test
  void everyWriteIsRejectedIfAnotherEditArrivesJustBeforeIt() {
    defineTask("", "Intro", 10);

    console.openView("tasks/edit?task_key=" + key).fill("title", "Mine");
    setPointsBeforeNextWrite(11).click("Save").assertShows("points: 10 → 11");
    console.openView("tasks?search=" + key).click("Disable");
    setPointsBeforeNextWrite(12).click("Disable").assertShowsIn("dialog", "points: 11 → 12");
    console.openView("tasks/edit?task_key=" + key).click("Delete task");
    setPointsBeforeNextWrite(13).click("Delete").assertShowsIn("dialog", "points: 12 → 13");

    assertThat(describeTask("default")).isEqualTo("Intro 13 true");
    console.assertAccessible().dropNextResponse().click("Delete").assertShows("Deleted " + key);
  }

  @Test
  void doesNotRecreateOrReplaceATaskThatIsDeletedDuringAnEdit() {
    defineThreeTasksWithOneKey();
    console.openView("tasks/edit?domain_id=acme&task_key=" + key).fill("points", "11");
    assertThat(backend.send("DELETE", "/api/admin/tasks/" + key + "?domain_id=acme", "").status())
        .isEqualTo(204);

    console.click("Save").assertShows("this task was deleted");

    assertThat(describeTask("acme")).isEqualTo("Shared intro 30 true");
    assertThat(console.findControl("points").getDomProperty("value")).isEqualTo("11");
  }

  @Test
  void keepsEditsThatFollowACreateWhoseResponseWasLost() {
    console.openView("tasks/edit");
    fillNewTask().dropNextResponseAndDisconnect().click("Save").assertShows("may or may not");

    console.reconnect().fill("title", "Later").click("Save");

    console.assertShows("Created " + key, "later edits are not saved yet");
    console.click("Save").assertShows("Saved " + key);
    assertThat(describeTask("default")).isEqualTo("Later 1 true");
  }

  @Test
  void requiresConfirmationForAnEditThatRestartsProgress() {
    String task = fixture.defineLesson(",'cases':['case-1']");
    fixture.saveTime(user, task, 20);
    console.openView("tasks/edit?task_key=" + task).fill("cases", "case-2").click("Save");

    console.assertShows("restarts the progress of 1 user").assertAccessible().click("Save");
    console.assertShows("restarts the progress of 1 user");
    assertThat(user.get("/api/growth/tasks/" + task).getLong("elapsed_seconds")).isEqualTo(20);
    console.fill("cases", "case-3");
    assertThat(console.findElements("[type=checkbox]")).isEmpty();
    console.click("Save").findElement("[type=checkbox]").click();
    console.click("Save").assertShows("Saved " + task);

    assertThat(user.get("/api/growth/tasks/" + task).getLong("elapsed_seconds")).isZero();
  }

  @Test
  void namesTheDependantsOfATaskThatCannotBeDeleted() {
    String lesson = fixture.defineLesson("");
    String course = fixture.defineCourse(lesson);

    console.openView("tasks/edit?task_key=" + lesson).click("Delete task").click("Delete");

    console.assertShowsIn("dialog", "Edit first: " + course);
  }

  @Test
  void keepsCompletionsOfADeletedTaskApartFromThoseOfItsSuccessor() {
    defineTask("", "Old intro", 10);
    fixture.saveTime(user, key, 60);
    editTask(task -> task.put("points", 20).put("closes_at", "2027-01-01T00:00:00Z"));
    console.openView("tasks/edit?task_key=" + key).click("Delete task");
    console.assertShowsIn("dialog", "Task\nOld intro", "Points\n20").fill("reason", "Outdated");
    console.click("Delete").assertShows("Deleted " + key).click("Actions");
    console.assertShows("Deleted a task\n" + key, "Outdated", "points: 10 → 20");
    console.assertShows("closes_at: not set → 2027-01-01 00:00:00").assertAccessible();
    console.openView("users?iam_id=" + userId).click("Revoke").assertShows("cannot be revoked");

    defineTask("", "New intro", 7);
    fixture.saveTime(user, key, 60);
    console.openView("users?iam_id=" + userId).assertShows("Timeline: New intro");

    assertThat(console.getTexts("[aria-label=Completions] td[data-label=Task]"))
        .containsExactly("New intro\n" + key, "Old intro\n" + key);
    console.findElements("[aria-label=Completions] button").getLast().click();
    console.assertShows("cannot be revoked").assertAccessible();
    assertThat(user.getBalance()).isEqualTo(17);
  }

  private void defineThreeTasksWithOneKey() {
    defineTask("?domain_id=acme", "Acme intro", 10);
    defineTask("?domain_id=globex", "Globex intro", 20);
    defineTask("", "Shared intro", 30);
  }

  private void defineTask(String query, String title, int points) {
    String definition =
        """
        {"title": "%s", "points": %d, "evaluator": "dwell", "period": "ONCE", "need_seconds": 60,
         "max_gap_ms": 600000}
        """
            .formatted(title, points);
    backend.put("/api/admin/tasks/" + key + query, definition).assertOk();
  }

  private void editTask(Consumer<ObjectNode> edit) {
    ObjectNode task = (ObjectNode) backend.get("/api/admin/tasks/" + key).assertOk().parseJson();
    edit.accept(task);
    backend.put("/api/admin/tasks/" + key, task).assertOk();
  }

  /** Returns the title, points and enabled flag of the task that the key means for the tenant. */
  private String describeTask(String tenantId) {
    ApiResponse task = backend.get("/api/admin/tasks/" + key + "?domain_id=" + tenantId).assertOk();
    return String.join(" ", task.getText("title"), task.getText("points"), task.getText("enabled"));
  }

  private ConsolePage fillNewTask() {
    return console.fill("task_key", key).fill("points", "1").fill("need_seconds", "60");
  }

  /** Makes another edit between the console's last read and its next write request. */
  private ConsolePage setPointsBeforeNextWrite(int points) {
    return console.runScript(
        """
        const originalFetch = fetch.bind(window);
        window.fetch = async (url, request) => {
          if (request.method === "GET" || url.includes("dry_run")) return originalFetch(url, request);
          window.fetch = originalFetch;
          const headers = { Authorization: request.headers.Authorization };
          const task = await (await fetch(url, { headers })).json();
          await fetch(url, { method: "PUT", headers, body: JSON.stringify({ ...task, points: %d }) });
          return fetch(url, request);
        };
        """
            .formatted(points));
  }
}
