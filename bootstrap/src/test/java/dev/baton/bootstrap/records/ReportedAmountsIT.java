package dev.baton.bootstrap.records;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Reports give the real amount against the target that a completion was judged by. */
class ReportedAmountsIT extends OnRecordsNode {
  @Test
  void aWaivedLessonShowsTheTimeSpentAndTheWaiver() {
    String lesson = admin.defineLesson("ONCE", 2700);
    learner.study(lesson, 1);
    learner.waive(lesson, clock.instant());

    assertReported(lesson, "done 1000/2700000", true);
    assertThat(learner.getProgress(lesson)).isEqualTo("done 2700000/2700000");
    assertThat(learner.getTask(lesson).getNode("waived").booleanValue()).isTrue();
  }

  @Test
  void aWaivedCourseShowsTheLessonsFinished() {
    List<String> lessons = admin.defineCheckIns(3);
    String course = admin.defineCourse("ONCE", lessons);
    learner.checkIn(lessons.getFirst());
    learner.waive(course, clock.instant());

    assertReported(course, "done 1/3", true);
  }

  @Test
  void aTargetRaisedAfterCompletionIsNotReported() {
    String lesson = admin.defineLesson("ONCE", 600);
    learner.study(lesson, 600);

    admin.editTask(lesson, "need_seconds", 3600).assertOk();
    admin.awaitJobs();

    assertReported(lesson, "done 600000/600000", false);
    assertThat(learner.getRecordedProgress(lesson).get("need_seconds").longValue()).isEqualTo(600);
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 3})
  void aLessonAddedOrRemovedAfterCompletionIsNotReported(int lessonCount) {
    List<String> lessons = admin.defineCheckIns(5);
    String course = admin.defineCourse("ONCE", lessons.subList(0, 4));
    lessons.subList(0, 4).forEach(learner::checkIn);

    admin.editTask(course, "of", lessons.subList(0, lessonCount)).assertOk();
    admin.awaitJobs();

    assertReported(course, "done 4/4", false);
    assertThat(learner.getRecordedProgress(course).get("of")).hasSize(4);
    assertThat(listAwards(course)).hasSize(1);
  }

  /** Checks the task's report, the user record and progress.csv. */
  private void assertReported(String task, String expectedProgress, boolean expectedWaived) {
    JsonNode row = admin.listItems("/tasks/" + task + "/progress").getFirst();
    JsonNode recorded = learner.getRecordedProgress(task);

    assertThat(Admin.formatProgress(row, "status")).isEqualTo(expectedProgress);
    assertThat(Admin.formatProgress(recorded, "today_status")).isEqualTo(expectedProgress);
    assertThat(row.required("waived").booleanValue()).isEqualTo(expectedWaived);
    assertThat(recorded.required("waived").booleanValue()).isEqualTo(expectedWaived);
    assertThat(
            admin.exportColumns(
                "progress.csv?task_key=" + task, "status", "current", "target", "waived"))
        .containsExactly(expectedProgress.replace('/', ' ') + " " + expectedWaived);
  }
}
