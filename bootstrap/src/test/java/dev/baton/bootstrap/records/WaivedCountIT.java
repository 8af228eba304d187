package dev.baton.bootstrap.records;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** A composite's completion says how many of the tasks below it were waived. */
class WaivedCountIT extends OnRecordsNode {
  @Test
  void aCourseWithElevenWaivedLessonsSaysSoEverywhere() {
    List<String> lessons = admin.defineCheckIns(12);
    String course = admin.defineCourse("ONCE", lessons);
    learner.checkIn(lessons.getFirst());
    lessons.subList(1, 12).forEach(lesson -> learner.waive(lesson, clock.instant()));

    assertThat(
            List.of(
                learner.getReceiptClaims(course),
                learner.getCompletion(course),
                awaitWebhook(learner, "task.completed", course)))
        .allSatisfy(json -> {
          assertThat(json.required("waived_count").intValue()).isEqualTo(11);
          assertThat(json.get("waived").booleanValue()).isFalse();
        });
    assertThat(admin.exportColumns("completions.csv?task_key=" + course, "waived_count"))
        .containsExactly("11");
  }

  @Test
  void waiversAreCountedAtAnyDepth() {
    List<String> lessons = admin.defineCheckIns(3);
    String module = admin.defineCourse("ONCE", lessons.subList(0, 2));
    String course = admin.defineCourse("ONCE", List.of(module, lessons.get(2)));
    lessons.subList(0, 2).forEach(lesson -> learner.waive(lesson, clock.instant()));
    learner.checkIn(lessons.get(2));

    assertThat(learner.getReceiptClaims(course).required("waived_count").intValue()).isEqualTo(2);
  }

  @Test
  void aTotalHasZeroAndASingleTaskHasNone() {
    String waived = admin.defineLesson("ONCE", 60);
    String studied = admin.defineLesson("ONCE", 60);
    String total = admin.defineTotal("ONCE", List.of(waived, studied), 60);
    learner.waive(waived, clock.instant());
    learner.study(studied, 60);

    assertThat(learner.getCompletion(total).required("waived_count").intValue()).isZero();
    assertThat(List.of(learner.getCompletion(waived), learner.getReceiptClaims(waived)))
        .noneMatch(json -> json.has("waived_count"));
    assertThat(admin.exportColumns("completions.csv?task_key=" + waived, "waived_count"))
        .containsExactly("");
  }
}
