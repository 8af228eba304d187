package dev.baton.bootstrap.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** A definition or edit that would leave a task impossible to complete is rejected. */
class ImpossibleCatalogIT extends OnRecordsNode {
  private static final String YEARLY_CHECK_IN =
      "{'evaluator':'checkin','period':'YEARLY','points':0}";

  @Test
  void disablingAPrerequisiteIsRejectedNamingItsDependants() {
    String first = admin.defineLesson("ONCE", 60);
    String second = admin.defineLesson("ONCE", 60, Admin.formatRequires(first));
    String course = admin.defineCourse("ONCE", List.of(first));

    assertTaskInUse(admin.editTask(first, "enabled", false), second, course);

    assertThat(admin.get("/tasks/" + first).getNode("enabled").booleanValue()).isTrue();
    assertThat(learner.waive(first, clock.instant()).getNode("waived").booleanValue()).isTrue();
  }

  @Test
  void aCourseMayLoseOnlyTheLessonsThatItDoesNotNeed() {
    List<String> lessons = admin.defineCheckIns(3);
    String course = admin.defineCourse("ONCE", lessons, "'need_count':2");

    admin.editTask(lessons.get(0), "enabled", false).assertOk();

    assertTaskInUse(admin.editTask(lessons.get(1), "enabled", false), course);
  }

  @Test
  void disablingTheTaskThatAStreakFollowsIsRejected() {
    String daily = admin.defineTask("{'evaluator':'checkin','period':'DAILY','points':0}");
    String streak =
        admin.defineTask(
            "{'evaluator':'streak','period':'ONCE','points':7,'of':'%s','need_days':5}"
                .formatted(daily));

    assertTaskInUse(admin.editTask(daily, "enabled", false), streak);
  }

  @Test
  void shorteningALessonBelowWhatATotalNeedsIsRejected() {
    String lesson = admin.defineLesson("ONCE", 600);
    String total = admin.defineTotal("ONCE", List.of(lesson), 600);

    assertTaskInUse(admin.editTask(lesson, "need_seconds", 300), total);
  }

  @Test
  void removingADomainThatADependantServesIsRejected() {
    String domains = "'domains':['acme','globex']";
    String lesson = admin.defineLesson("ONCE", 60, domains);
    String course = admin.defineCourse("ONCE", List.of(lesson), domains);

    assertTaskInUse(admin.editTask(lesson, "domains", List.of("acme")), course);
  }

  @Test
  void aDisabledOrClosedDependantDoesNotBlockTheEdit() {
    String lesson = admin.defineLesson("ONCE", 60);
    admin.defineCourse("ONCE", List.of(lesson), "'enabled':false");
    admin.defineCourse("ONCE", List.of(lesson), "'closes_at':'2026-11-10T00:00:00Z'");
    clock.set("2026-11-20T09:00:00Z");

    assertThat(
            admin.editTask(lesson, "enabled", false).assertOk().getNode("enabled").booleanValue())
        .isFalse();
  }

  @Test
  void definingOrEnablingATaskThatNeedsADisabledOneIsRejected() {
    String lesson = admin.defineLesson("ONCE", 60, "'enabled':false");
    String course = admin.defineCourse("ONCE", List.of(lesson), "'enabled':false");

    assertThat(admin.editTask(course, "enabled", true).assertProblem(400, "invalid_request"))
        .contains(lesson);
    assertThat(
            admin
                .putTask(
                    ApiClient.generateName("task"), Admin.formatCourse("ONCE", List.of(lesson)))
                .assertProblem(400, "invalid_request"))
        .contains(lesson);
  }

  @ParameterizedTest
  @ValueSource(strings = {"YEARLY", "MONTHLY", "DAILY"})
  void aRepeatingCourseThatNeedsAOnceMemberIsRejected(String period) {
    String once = admin.defineTask(Admin.CHECK_IN);
    String repeating = admin.defineTask(YEARLY_CHECK_IN.replace("YEARLY", period));
    String key = ApiClient.generateName("task");

    ApiResponse reply = admin.putTask(key, Admin.formatCourse(period, List.of(once, repeating)));

    assertThat(reply.assertProblem(400, "invalid_request")).contains(once, "ONCE");
    admin.get("/tasks/" + key).assertProblem(404, "task_not_found");
  }

  @Test
  void aRepeatingCourseMayHaveAOnceMemberThatItDoesNotNeed() {
    List<String> members =
        List.of(admin.defineTask(Admin.CHECK_IN), admin.defineTask(YEARLY_CHECK_IN));
    String course = admin.defineCourse("YEARLY", members, "'need_count':1");

    assertThat(admin.get("/tasks/" + course).assertOk().parseJson().has("completion_problem"))
        .isFalse();
    admin.editTask(course, "need_count", 2).assertProblem(400, "invalid_request");
  }

  private static void assertTaskInUse(ApiResponse reply, String... dependants) {
    assertThat(reply.assertProblem(409, "task_in_use")).contains(dependants);
    assertThat(reply.getNode("dependants").valueStream().map(JsonNode::asString))
        .containsExactlyElementsOf(Stream.of(dependants).sorted().toList());
  }
}
