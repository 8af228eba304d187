package dev.baton.bootstrap.console;

import static dev.baton.bootstrap.console.ConsoleExtension.LESSON;
import static dev.baton.bootstrap.console.ConsoleExtension.TENANT_KEY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.TestClock;
import dev.baton.web.support.ApiClient;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.node.ObjectNode;

/** The console selects the intended user and task, and each dialog names what it changes. */
@Tag("slow")
class ConfirmationConsoleIT {
  @RegisterExtension private static final ConsoleExtension fixture = new ConsoleExtension();

  private final TestClock clock = fixture.getClock();
  private final ConsolePage console = fixture.getPage();
  private final String userId = ApiClient.generateName("user");
  private final ApiClient user = fixture.createUserClient(userId);
  private final ApiClient backend = fixture.createBackendClient();

  @Test
  void waivesTheLessonInProgressInsteadOfItsCourseOrBonus() {
    String lesson = fixture.defineLesson(",'title':'Fire safety'");
    String finishedLesson = fixture.defineLesson("");
    fixture.defineCourse(lesson, finishedLesson);
    backend.defineTask(
        "{'evaluator':'total','period':'ONCE','points':70,'need_seconds':110,'of':['%s','%s']}"
            .formatted(lesson, finishedLesson));
    ApiClient learner = fixture.createUserClient(userId, "acme");
    fixture.saveTime(learner, lesson, 20);

    console.openView("users?domain_id=acme&iam_id=" + userId).click("Waive this task");

    console.assertShowsIn(
        "dialog", "User\n" + userId, "Domain\nacme", "Task\nFire safety", "Points\n5");
    assertThat(console.getFocusedName()).isEqualTo("Reason");
    console.assertAccessible().fill("reason", "Outage").click("Waive").assertShows("Waived ");
    assertThat(learner.getBalance()).isEqualTo(5);
  }

  @Test
  void keepsTheWaivedTaskSelectedAfterTheWaiver() {
    fixture.saveTime(user, fixture.defineLesson(",'title':'Earlier lesson'"), 10);
    fixture.saveTime(user, fixture.defineLesson(",'title':'Latest lesson'"), 10);
    fixture.saveTime(user, fixture.defineLesson(",'title':'Finished lesson'"), 60);

    openUserRecord().assertShows("Timeline: Latest lesson").click("Waive this task");
    console.fill("reason", "Outage").click("Waive");

    console.assertShows("Waived as of", "Timeline: Latest lesson");
  }

  @Test
  void warnsThatWaivingACourseSkipsItsLessons() {
    String lesson = fixture.defineLesson("");
    String course = fixture.defineCourse(lesson, fixture.defineLesson(""));
    fixture.saveTime(user, lesson, 60);

    openUserRecord().click("Waive a task").fill("task_key", course);

    console.assertShowsIn("dialog", "Points\n9", "1 of its tasks is not done");
    console.fill("task_key", lesson).assertShowsIn("dialog", "Points\n0", "already done");
  }

  @Test
  void waiverShowsThePointsOfAnEndedPeriod() {
    String task = backend.defineTask(LESSON.formatted("DAILY", ""));
    fixture.saveTime(user, task, 10);
    clock.advance(Duration.ofDays(2));
    setPoints(task, 500);

    openUserRecord().click("Waive this task").assertShowsIn("dialog", "2026-11-03");

    assertThat(console.getText("dialog")).contains("Points\n5\n");
    console.fill("reason", "Outage").click("Waive").assertShows("for 5 points");
  }

  @Test
  void requiresAnotherConfirmationIfThePointsChangeWhileTheDialogIsOpen() {
    String task = fixture.defineLesson("");
    fixture.saveTime(user, task, 10);
    openUserRecord().click("Waive this task").fill("reason", "Outage");
    setPoints(task, 500);

    console.click("Waive").assertShowsIn("dialog", "Points\n500", "Nothing was done");

    assertThat(user.getBalance()).isZero();
    console.click("Waive").assertShows("for 500 points");
  }

  @Test
  void findsUserInAnyTenantIfDomainIsEmpty() {
    ApiClient learner = fixture.createUserClient(userId, "acme");
    fixture.saveTime(learner, fixture.defineLesson(""), 10);

    console.openView("users").fill("iam_id", userId).click("Look up").assertShows("Domain\nacme");
    console.click("Waive this task").fill("reason", "Outage").click("Waive").assertShows("Waived ");

    assertThat(learner.getBalance()).isEqualTo(5);
    backend.get("/api/admin/users/" + userId).assertProblem(404, "user_not_found");
  }

  @Test
  void listsAllTenantsThatHaveTheIdButOnlyTheOwnTenantForABoundKey() {
    String task = fixture.defineLesson("");
    fixture.saveTime(user, task, 10);
    fixture.saveTime(fixture.createUserClient(userId, "globex"), task, 10);

    openUserRecord().assertShows("2 domains have a user").assertAccessible();

    assertThat(console.getTexts("td[data-label=Domain]")).containsExactly("default", "globex");
    assertThat(console.getTexts("button")).doesNotContain("Waive a task", "Adjust points");
    console.openViewWithKey(TENANT_KEY, "users?iam_id=" + userId).click("Adjust points");
    console.assertShowsIn("dialog", "Domain\nacme", "creates an account");
    assertThat(console.getText("body")).doesNotContain("globex");
  }

  @Test
  void warnsBeforeCreatingAnAccountAndNamesTheTenantsThatHaveTheId() {
    String task = fixture.defineLesson("");
    fixture.saveTime(fixture.createUserClient(userId, "acme"), task, 10);

    console.openView("users?domain_id=Acme&iam_id=" + userId);

    console.assertShows("Nothing is kept", "1 other domain has a user").assertAccessible();
    for (String button : List.of("Waive a task", "Adjust points")) {
      console.click(button).assertShowsIn("dialog", "Domain\nAcme", "creates an account", "“acme”");
      console.assertAccessible().click("Cancel");
    }
  }

  @Test
  void doesNotRecreateAUserWhoIsErasedWhileTheDialogIsOpen() {
    fixture.saveTime(user, fixture.defineLesson(""), 10);
    openUserRecord().click("Adjust points").fill("amount", "25").fill("reason", "Goodwill");
    assertThat(console.getText("dialog")).doesNotContain("creates an account");
    backend.send("DELETE", "/api/admin/users/" + userId, "").assertOk();

    console.click("Adjust").assertShowsIn("dialog", "creates an account", "Nothing was done");

    backend.get("/api/admin/users/" + userId).assertProblem(404, "user_not_found");
  }

  @Test
  void reversalAdjustmentErasureAndToggleDialogsNameTheirSubject() {
    String task = fixture.defineLesson(",'title':'Fire safety','domains':['acme','globex']");
    fixture.saveTime(fixture.createUserClient(userId, "acme"), task, 60);
    String account = "User\n" + userId + "\nDomain\nacme";

    console.openView("users?domain_id=acme&iam_id=" + userId).click("Reverse");

    console.assertShowsIn("dialog", account, "Task\nFire safety", "Points\n-5").click("Cancel");
    console.click("Adjust points").assertShowsIn("dialog", account, "Balance\n5").click("Cancel");
    console.click("Erase user").assertShowsIn("dialog", account, "Balance\n5");
    console.openView("tasks?search=" + task).click("Disable");
    console.assertShowsIn("dialog", "Task\nFire safety", "Domains\nacme, globex", "Points\n5");
  }

  private ConsolePage openUserRecord() {
    return console.openView("users?iam_id=" + userId);
  }

  private void setPoints(String task, int points) {
    String path = "/api/admin/tasks/" + task;
    backend
        .put(path, ((ObjectNode) backend.get(path).parseJson()).put("points", points))
        .assertOk();
  }
}
