package dev.baton.bootstrap.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.TestClock;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An edit leaves the figures and the target of an ended period as they were. */
class EndedPeriodsIT extends OnRecordsNode {
  @Test
  void removingAMemberOfAYearlyTotalKeepsLastYearsTime() {
    clock.set("2029-06-01T09:00:00Z");
    String library = admin.defineLesson("YEARLY", 72_000);
    String unused = admin.defineLesson("YEARLY", 72_000);
    String total = admin.defineTotal("YEARLY", List.of(library, unused), 36_000);
    learner.study(library, 600);

    clock.set("2030-02-01T09:00:00Z");
    admin.editTask(total, "of", List.of(library)).assertOk();
    admin.awaitJobs();

    assertThat(admin.listProgress(total))
        .containsExactly(learner.id() + " 2029-01-01 todo 600000/36000000");
    assertThat(learner.getRecordedProgress(total).get("elapsed_seconds").longValue())
        .isEqualTo(600);
  }

  @Test
  void removingAMemberThatWasUsedKeepsLastYearsCount() {
    String yearly = "{'evaluator':'checkin','period':'YEARLY','points':0}";
    List<String> lessons =
        List.of(admin.defineTask(yearly), admin.defineTask(yearly), admin.defineTask(yearly));
    String course = admin.defineCourse("YEARLY", lessons);
    lessons.subList(0, 2).forEach(learner::checkIn);

    clock.set("2027-02-01T09:00:00Z");
    admin.editTask(course, "of", lessons.subList(0, 1)).assertOk();
    admin.awaitJobs();

    assertThat(admin.listProgress(course)).containsExactly(learner.id() + " 2026-01-01 todo 2/3");
    assertThat(listAwards(course)).isEmpty();
  }

  @Test
  void aLoweredTargetPaysTodayAndNotYesterday() {
    String lesson = admin.defineLesson("DAILY", 600);
    learner.study(lesson, 360);
    clock.advance(Duration.ofDays(1));
    learner.study(lesson, 360);

    admin.editTask(lesson, "need_seconds", 300).assertOk();
    admin.awaitJobs();

    assertThat(admin.listProgress(lesson))
        .containsExactlyInAnyOrder(
            learner.id() + " 2026-11-03 todo 360000/600000",
            learner.id() + " 2026-11-04 done 360000/300000");
    assertThat(learner.api().getBalance()).isEqualTo(10);
  }

  @Test
  void aTargetLoweredAfterTheTaskClosedPaysNobody() {
    String lesson = admin.defineLesson("ONCE", 600, "'closes_at':'2026-11-10T00:00:00Z'");
    learner.study(lesson, 360);

    clock.set("2026-11-20T09:00:00Z");
    admin.editTask(lesson, "need_seconds", 300).assertOk();
    admin.awaitJobs();

    assertThat(admin.listProgress(lesson))
        .containsExactly(learner.id() + " 1970-01-01 todo 360000/600000");
    assertThat(learner.getRecordedProgress(lesson).get("need_seconds").longValue()).isEqualTo(600);
    assertThat(learner.getTask(lesson).getText("today_status")).isEqualTo("todo");
    assertThat(learner.api().getBalance()).isZero();
  }

  @Test
  void changingTheEventNameKeepsYesterdaysCount() {
    String event = ApiClient.generateName("viewed");
    String quiz = admin.defineQuiz("DAILY", event, 3);
    learner.sendEvent(event, clock.instant());
    learner.sendEvent(event, clock.instant());

    clock.advance(Duration.ofDays(1));
    admin.editTask(quiz, "event", ApiClient.generateName("bought")).assertOk();
    admin.awaitJobs();

    assertThat(admin.listProgress(quiz)).containsExactly(learner.id() + " 2026-11-03 todo 2/3");
  }

  @Test
  void aLateEventIsJudgedByTheTargetThatItsPeriodHad() {
    String event = ApiClient.generateName("passed");
    String quiz = admin.defineQuiz("DAILY", event, 2);
    clock.advance(Duration.ofDays(1));
    admin.editTask(quiz, "need_count", 1).assertOk();

    assertThat(learner.sendEvent(event, TestClock.START).getNode("completions")).isEmpty();
    assertThat(
            learner.sendEvent(event, TestClock.START).getLong("completions/0/settings/need_count"))
        .isEqualTo(2);
  }

  @Test
  void aLateSaveIsJudgedByTheTargetThatItsPeriodHad() {
    String lesson = admin.defineLesson("DAILY", 600);
    clock.set("2026-11-03T23:55:00Z");
    ApiResponse session = learner.api().startSession(lesson).assertOk();
    clock.advance(Duration.ofSeconds(200));
    session = learner.api().sendHeartbeat(session).assertOk();

    clock.set("2026-11-04T00:05:00Z");
    admin.editTask(lesson, "need_seconds", 100).assertOk();
    learner.api().sendHeartbeat(session, "resume", true, "save", true).assertOk();

    assertThat(admin.listProgress(lesson))
        .contains(learner.id() + " 2026-11-03 todo 200000/600000");
    assertThat(learner.api().getBalance()).isZero();
  }
}
