package dev.baton.bootstrap.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.TestClock;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Lists, filters and downloads use the values that a form displays. */
@Tag("slow")
class FormInputConsoleIT {
  @RegisterExtension private static final ConsoleExtension fixture = new ConsoleExtension();

  private final TestClock clock = fixture.getClock();
  private final ConsolePage console = fixture.getPage();
  private final String userId = ApiClient.generateName("user");
  private final ApiClient user = fixture.createUserClient(userId);
  private final ApiClient backend = fixture.createBackendClient();

  @Test
  void splitsDomainsAndTaskKeysAtCommas() {
    String first = fixture.defineLesson("");
    String second = fixture.defineLesson("");
    String course = ApiClient.generateName("course");
    console.openView("tasks/edit").fill("task_key", course).fill("points", "1");
    console.fill("period", "ONCE").fill("evaluator", "all").fill("of", first + ", " + second);
    console.fill("requires", first + "，" + second).fill("domains", "acme, globex\n initech ");

    console.click("Save").assertShowsIn("#notice", course);

    ApiResponse saved = backend.get("/api/admin/tasks/" + course);
    assertThat(saved.getNode("domains")).hasToString("[\"acme\",\"globex\",\"initech\"]");
    assertThat(saved.getNode("of")).hasSize(2);
    assertThat(saved.getNode("requires")).hasSize(2);
  }

  @Test
  void keepsAStoredDomainThatContainsAComma() {
    String task = fixture.defineLesson(",'domains':['Acme, Inc.','globex']");

    console.openView("tasks/edit?task_key=" + task).fill("domains", "Acme, Inc.\nglobex, initech");
    console.click("Save").assertShows("Saved " + task);

    assertThat(backend.get("/api/admin/tasks/" + task).getNode("domains"))
        .hasToString("[\"Acme, Inc.\",\"globex\",\"initech\"]");
  }

  @Test
  void rejectsExportAndWarnsInEveryViewForADomainWithoutData() {
    String task = fixture.defineLesson("");
    fixture.saveTime(fixture.createUserClient(userId, "acme"), task, 60);

    for (String domain : List.of("Acme", "acme ")) {
      console.openView("exports").fill("domain_id", domain).click("Download");
      console.assertFieldError("domain_id", "No such domain has data: “" + domain + "”");
      console.assertShows("Did you mean “acme”?").assertAccessible();
    }
    for (String view :
        List.of("overview?", "tasks?", "users?", "actions?", "tasks/progress?task_key=" + task)) {
      console.openView(view + "&domain_id=Acme").assertShows("No such domain has data");
    }
    assertThat(console.openView("users?domain_id=acme+").getText("main"))
        .as("the users view trims ids")
        .contains(userId)
        .doesNotContain("No such domain");
    console.openView("exports").fill("domain_id", "acme").click("Download");
    assertThat(console.awaitDownload("completions_acme.csv")).contains(userId);
  }

  @Test
  void reportsAnExportWithoutRows() {
    console.openView("exports").fill("task_key", fixture.defineLesson("")).click("Download");

    console.assertShows("has no rows");
  }

  @Test
  void upToIncludesTheWholeDateInTheZoneOfTheRows() {
    // Los Angeles leaves daylight saving time on this date, so it has 25 hours.
    Map.of("2026-11-02T07:59:59Z", "Last second", "2026-11-02T08:00:00Z", "Next day")
        .forEach((instant, reason) -> {
          clock.set(instant);
          backend
              .withHeader("Idempotency-Key", instant)
              .post("/api/admin/users/" + userId + "/points", Map.of("amount", 1, "reason", reason))
              .assertOk();
        });

    console.setTimeZone("America/Los_Angeles").openView("actions?to=2026-11-01&iam_id=" + userId);

    console.assertShows("2026-11-01 23:59:59", "Up to (America/Los_Angeles)").click("Download CSV");
    assertThat(console.getText("table")).doesNotContain("Next day");
    assertThat(console.awaitDownload("actions_" + userId + "_to-2026-11-02T08-00-00.000Z.csv"))
        .contains("Last second")
        .doesNotContain("Next day");
  }

  @Test
  void downloadsUseFilterValuesThatAreNotAppliedYet() {
    String task = fixture.defineLesson("");
    fixture.saveTime(user, task, 60);
    fixture.saveTime(fixture.createUserClient("unfinished-learner"), task, 10);
    String otherTask = fixture.defineLesson("");

    console.openView("tasks/progress?task_key=" + task).fill("status", "Done");
    assertThat(console.click("Download CSV").awaitDownload("progress_" + task + "_done.csv"))
        .contains(userId)
        .doesNotContain("unfinished-learner");

    console.openView("actions").fill("task_key", task);
    assertThat(console.click("Download CSV").awaitDownload("actions_" + task + ".csv"))
        .contains(task)
        .doesNotContain(otherTask);
  }
}
