package dev.baton.bootstrap.console;

import static dev.baton.bootstrap.console.ConsoleExtension.LESSON;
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

/** The timeline lists only those reasons for missing progress that apply to the user. */
@Tag("slow")
class TimelineReasonsConsoleIT {
  @RegisterExtension private static final ConsoleExtension fixture = new ConsoleExtension();

  private final TestClock clock = fixture.getClock();
  private final ConsolePage console = fixture.getPage();
  private final String userId = ApiClient.generateName("user");
  private final ApiClient user = fixture.createUserClient(userId);
  private final ApiClient backend = fixture.createBackendClient();

  @Test
  void mentionsALockOnlyWhileAPrerequisiteIsUnmet() {
    String first = fixture.defineLesson(",'title':'Basics'");
    String second = fixture.defineLesson(",'title':'Theory'");
    String task = fixture.defineLesson(",'requires':['%s','%s']".formatted(first, second));
    fixture.saveTime(user, first, 60);
    fixture.saveTime(user, second, 60);
    fixture.saveTime(user, task, 10);
    clock.advance(5000);
    fixture.saveTime(user, task, 10);

    assertThat(readTimeline(task)).doesNotContain("locked", "check");

    Map<String, String> revocation = Map.of("task_key", second, "reason", "Wrong person");
    backend.post("/api/admin/users/" + userId + "/revocations", revocation).assertOk();
    assertThat(readTimeline(task)).contains("It is locked", "Theory").doesNotContain("Basics");
  }

  @Test
  void courseNamesItsMissingLessons() {
    String finished = fixture.defineLesson(",'title':'Basics'");
    String started = fixture.defineLesson(",'title':'Theory'");
    String unopened = fixture.defineLesson(",'title':'Practice'");
    String course = fixture.defineCourse(finished, started, unopened);
    String elective =
        backend.defineTask(
            "{'evaluator':'all','period':'ONCE','points':1,'need_count':2,'of':['%s','%s','%s']}"
                .formatted(finished, started, unopened));
    fixture.saveTime(user, finished, 60);
    fixture.saveTime(user, started, 10);

    assertThat(readTimeline(course))
        .contains("Missing: “Theory”, “Practice”.")
        .doesNotContain("Basics");
    console.assertAccessible();
    assertThat(readTimeline(elective)).contains("Missing: 1 of “Theory”, “Practice”.");
  }

  @Test
  void dailyBonusNamesWhatWasMissingInItsOwnPeriod() {
    String reading = backend.defineTask(LESSON.formatted("DAILY", ",'title':'Reading'"));
    String writing = backend.defineTask(LESSON.formatted("DAILY", ",'title':'Writing'"));
    String bonus =
        backend.defineTask(
            "{'evaluator':'all','period':'DAILY','points':1,'of':['%s','%s']}"
                .formatted(reading, writing));
    fixture.saveTime(user, reading, 60);
    clock.advance(Duration.ofDays(1));
    fixture.saveTime(user, writing, 60);

    assertThat(readTimeline(bonus, "2026-11-03")).contains("Missing: “Writing”.");
    assertThat(readTimeline(bonus, "2026-11-04")).contains("Missing: “Reading”.");
  }

  @Test
  void explainsWhyAFinishedLessonIsMissingFromACourseWithAReusedKey() {
    String finished = fixture.defineLesson(",'title':'Basics'");
    String course = fixture.defineCourse(finished);
    fixture.saveTime(user, finished, 60);
    clock.advance(1000);
    String path = "/api/admin/tasks/" + course;
    assertThat(backend.send("DELETE", path, "").status()).isEqualTo(204);
    String added = fixture.defineLesson("");
    backend
        .put(
            path,
            Map.of(
                "evaluator", "all", "period", "ONCE", "points", 1, "of", List.of(finished, added)))
        .assertOk();
    fixture.saveTime(user, added, 60);

    assertThat(readTimeline(course))
        .contains("Missing: “Basics”.", "Work from before 2026-11-03 09:01:01");
  }

  @Test
  void mentionsTheBudgetOnlyIfItIsSpent() {
    String task = fixture.defineLesson(",'max_completions_total':1");
    fixture.saveTime(user, task, 10);
    assertThat(readTimeline(task)).doesNotContain("budget");

    fixture.saveTime(fixture.createUserClient(userId + "-other"), task, 60);

    assertThat(readTimeline(task)).contains("budget of 1 completion", "is spent");
  }

  @Test
  void mentionsAnExclusiveGroupOnlyIfAnotherMemberCountedDuringAGap() {
    String task = fixture.defineLesson(",'exclusive':'desk'");
    String member = fixture.defineLesson(",'exclusive':'desk','title':'Theory'");
    String unrelated = fixture.defineLesson(",'title':'News'");
    fixture.saveTime(user, member, 5);
    fixture.saveTime(user, task, 5);
    fixture.saveTime(user, unrelated, 5);
    fixture.saveTime(user, task, 5);
    assertThat(readTimeline(task)).doesNotContain("group");

    fixture.saveTime(user, member, 5);
    fixture.saveTime(user, task, 5);

    assertThat(readTimeline(task)).contains("“Theory”", "group desk").doesNotContain("News");
  }

  @Test
  void distinguishesAnUnfinishedVideoFromASkippedPart() {
    String task =
        backend.defineTask(
            "{'evaluator':'coverage','period':'ONCE','points':1,'cases':['clip'],'duration_seconds':20}");
    playVideo(task, 0, 4000);
    assertThat(readTimeline(task)).contains("Nothing after 0:04").doesNotContain("skipped");

    playVideo(task, 16_000, 20_000);

    assertThat(readTimeline(task)).contains("skipped").doesNotContain("Nothing after");
  }

  @Test
  void namesOnlyTheCasesThatAreBelowTheMinimumTime() {
    String task =
        backend.defineTask(
            "{'evaluator':'visits','period':'ONCE','points':1,'need_count':2,'need_seconds':10}");
    fixture.saveTime(user, task, 4);
    assertThat(readTimeline(task)).contains("10 s of its own", "“case-1” has 4 s");

    fixture.saveTime(user, task, 6);

    assertThat(readTimeline(task)).doesNotContain("of its own");
  }

  @Test
  void omitsLaterStateOfTheTaskFromAnEndedPeriod() {
    String closing = ",'closes_at':'2026-11-05T00:00:00Z'";
    String task = backend.defineTask(LESSON.formatted("DAILY", closing));
    fixture.saveTime(user, task, 10);
    clock.advance(Duration.ofDays(3));
    String disabled = LESSON.formatted("DAILY", closing + ",'enabled':false").replace('\'', '"');
    backend.put("/api/admin/tasks/" + task, disabled).assertOk();

    assertThat(readTimeline(task, "2026-11-03"))
        .contains("The period ended")
        .doesNotContain("disabled", "The task closed");
  }

  private String readTimeline(String task) {
    return readTimeline(task, "1970-01-01");
  }

  private String readTimeline(String task, String periodStart) {
    return console
        .openView(
            "users?iam_id=%s&task_key=%s&period_start=%s".formatted(userId, task, periodStart))
        .getText("section[aria-label^=Timeline]");
  }

  private void playVideo(String task, int fromMs, int toMs) {
    ApiResponse session =
        user.post(
            "/api/growth/tasks/" + task + "/sessions",
            Map.of("case_id", "clip", "readings", Map.of("position_ms", fromMs)));
    clock.advance(toMs - fromMs);
    user.sendHeartbeat(session, "save", true, "readings", Map.of("position_ms", toMs)).assertOk();
  }
}
