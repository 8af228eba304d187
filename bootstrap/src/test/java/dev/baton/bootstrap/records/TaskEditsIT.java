package dev.baton.bootstrap.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.TestClock;
import dev.baton.web.support.ApiClient;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An edit is applied to every affected user, whether or not they return. */
class TaskEditsIT extends OnRecordsNode {
  @Test
  void removingALessonUpdatesEveryLearnerAndPaysThoseWhoNowFinish() {
    List<String> lessons = admin.defineCheckIns(4);
    String course = admin.defineCourse("ONCE", lessons);
    Learner withOne = createLearner("default");
    Learner withTwo = createLearner("default");
    lessons.subList(0, 1).forEach(withOne::checkIn);
    lessons.subList(0, 2).forEach(withTwo::checkIn);
    lessons.subList(0, 3).forEach(learner::checkIn);
    clock.advance(Duration.ofHours(1));

    admin.editTask(course, "of", lessons.subList(0, 3)).assertOk();
    admin.awaitJobs();

    assertThat(listAwards(course)).containsExactly(learner.id() + " 100");
    assertThat(getEarnedAt(awaitWebhook(learner, "task.completed", course)))
        .isEqualTo(TestClock.START);
    assertThat(
            admin.exportColumns(
                "progress.csv?task_key=" + course, "iam_id", "status", "current", "target"))
        .containsExactlyInAnyOrder(
            withOne.id() + " todo 1 3", withTwo.id() + " todo 2 3", learner.id() + " done 3 3");
  }

  @Test
  void reportsAndReadsAreCorrectWithoutWaitingForTheJob() {
    List<String> lessons = admin.defineCheckIns(3);
    String course = admin.defineCourse("ONCE", lessons);
    Learner withOne = createLearner("default");
    withOne.checkIn(lessons.getFirst());
    lessons.subList(0, 2).forEach(learner::checkIn);

    admin.editTask(course, "of", lessons.subList(0, 2)).assertOk();

    assertThat(admin.listProgress(course))
        .containsExactlyInAnyOrder(
            withOne.id() + " 1970-01-01 todo 1/2", learner.id() + " 1970-01-01 done 2/2");
    assertThat(learner.getProgress(course)).isEqualTo("done 2/2");
    admin.awaitJobs();
    assertThat(listAwards(course)).containsExactly(learner.id() + " 100");
  }

  @Test
  void replacingALessonCountsWhatWasDoneInTheNewOne() {
    List<String> lessons = admin.defineCheckIns(4);
    String course = admin.defineCourse("ONCE", lessons.subList(0, 3));
    learner.checkIn(lessons.get(1));
    learner.checkIn(lessons.get(3));

    admin.editTask(course, "of", lessons.subList(1, 4)).assertOk();
    admin.awaitJobs();

    assertThat(admin.listProgress(course)).containsExactly(learner.id() + " 1970-01-01 todo 2/3");
  }

  @Test
  void aCourseDefinedLaterListsThoseWhoFinishedALesson() {
    List<String> lessons = admin.defineCheckIns(3);
    learner.checkIn(lessons.getFirst());
    clock.advance(Duration.ofDays(1));

    String course = admin.defineCourse("ONCE", lessons);
    admin.awaitJobs();

    assertThat(admin.listProgress(course)).containsExactly(learner.id() + " 1970-01-01 todo 1/3");
  }

  @Test
  void compositesDefinedLaterPayThoseWhoAlreadyMeetThem() {
    String lesson = admin.defineLesson("ONCE", 600);
    learner.study(lesson, 600);
    clock.advance(Duration.ofDays(1));

    String course = admin.defineCourse("ONCE", List.of(lesson));
    String total = admin.defineTotal("YEARLY", List.of(course), 300);
    admin.awaitJobs();

    assertThat(listAwards(course)).containsExactly(learner.id() + " 100");
    assertThat(listAwards(total)).containsExactly(learner.id() + " 100");
    assertThat(getEarnedAt(learner.getCompletion(total)))
        .isEqualTo(TestClock.START.plusMillis(299_999));
  }

  @Test
  void aLessonShortenedBeforeItClosesIsDoneForALearnerWhoReturnsAfterwards() {
    String lesson = admin.defineLesson("ONCE", 600, "'closes_at':'2026-11-10T00:00:00Z'");
    String course = admin.defineCourse("ONCE", List.of(lesson));
    learner.study(lesson, 360);

    admin.editTask(lesson, "need_seconds", 300).assertOk();
    clock.set("2026-11-20T09:00:00Z");

    assertThat(learner.getProgress(course)).isEqualTo("done 1/1");
    admin.awaitJobs();
    assertThat(admin.listProgress(lesson))
        .containsExactly(learner.id() + " 1970-01-01 done 360000/300000");
    assertThat(getEarnedAt(learner.getCompletion(course)))
        .isEqualTo(TestClock.START.plusMillis(299_999));
    assertThat(learner.api().getBalance()).isEqualTo(110);
  }

  @ParameterizedTest
  @CsvSource({
    "YEARLY, 2026-01-01",
    "MONTHLY, 2026-11-01",
    "WEEKLY, 2026-11-02",
    "DAILY, 2026-11-03"
  })
  void aShortenedLessonIsDoneForThePeriodOfTheEdit(String period, String periodStart) {
    String lesson = admin.defineLesson(period, 600);
    learner.study(lesson, 360);

    admin.editTask(lesson, "need_seconds", 300).assertOk();
    clock.set("2027-01-15T09:00:00Z");

    assertThat(learner.getProgress(lesson)).isEqualTo("todo 0/300000");
    admin.awaitJobs();
    assertThat(admin.exportColumns("completions.csv?task_key=" + lesson, "iam_id", "period_start"))
        .containsExactly(learner.id() + " " + periodStart);
    assertThat(learner.api().getBalance()).isEqualTo(10);
  }

  @Test
  void aLoweredEventCountPaysTheQuizAndItsCourse() {
    String event = ApiClient.generateName("passed");
    String quiz = admin.defineQuiz("ONCE", event, 5);
    String course = admin.defineCourse("ONCE", List.of(quiz));
    for (int hoursAgo : List.of(1, 3, 2)) {
      learner.sendEvent(event, TestClock.START.minus(Duration.ofHours(hoursAgo)));
    }

    admin.editTask(quiz, "need_count", 2).assertOk();
    admin.awaitJobs();

    assertThat(listAwards(quiz)).containsExactly(learner.id() + " 10");
    assertThat(listAwards(course)).containsExactly(learner.id() + " 100");
    assertThat(getEarnedAt(learner.getCompletion(course)))
        .isEqualTo(TestClock.START.minus(Duration.ofHours(2)));
  }

  @Test
  void aShortenedStreakIsPaid() {
    String daily = admin.defineTask("{'evaluator':'checkin','period':'DAILY','points':0}");
    String streak =
        admin.defineTask(
            "{'evaluator':'streak','period':'ONCE','points':7,'of':'%s','need_days':5}"
                .formatted(daily));
    learner.checkIn(daily);
    clock.advance(Duration.ofDays(1));
    learner.checkIn(daily);

    admin.editTask(streak, "need_days", 2).assertOk();
    admin.awaitJobs();

    assertThat(listAwards(streak)).containsExactly(learner.id() + " 7");
  }

  @Test
  void enablingACoursePaysThoseWhoFinishedItsLessonsWhileItWasDisabled() {
    List<String> lessons = admin.defineCheckIns(2);
    String course = admin.defineCourse("ONCE", lessons, "'enabled':false");
    lessons.forEach(learner::checkIn);

    admin.editTask(course, "enabled", true).assertOk();
    admin.awaitJobs();

    assertThat(listAwards(course)).containsExactly(learner.id() + " 100");
  }
}
