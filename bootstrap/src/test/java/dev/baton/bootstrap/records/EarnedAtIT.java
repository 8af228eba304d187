package dev.baton.bootstrap.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.TestClock;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** {@code earned_at} is when the work was done, and {@code completed_at} when it was recorded. */
class EarnedAtIT extends OnRecordsNode {
  private static final Instant LAST_MARCH = Instant.parse("2025-03-10T10:00:00Z");

  private final String event = ApiClient.generateName("passed");

  @ParameterizedTest
  @ValueSource(strings = {"waiver", "event"})
  void aBackdatedCompletionHasItsOwnDateEverywhere(String source) {
    String quiz = admin.defineQuiz("ONCE", event, 1);

    JsonNode completion =
        source.equals("waiver")
            ? learner.waive(quiz, LAST_MARCH).parseJson()
            : learner.sendEvent(event, LAST_MARCH).getNode("completions/0");

    assertThat(
            List.of(
                completion,
                learner.getCompletion(quiz),
                learner.getRecordedProgress(quiz),
                learner.getReceiptClaims(quiz),
                learner.getTask(quiz).parseJson(),
                learner.api().get("/api/growth/completions").assertOk().getNode("items/0"),
                admin.listItems("/tasks/" + quiz + "/progress").getFirst(),
                awaitWebhook(learner, "task.completed", quiz)))
        .allSatisfy(json -> {
          assertThat(getEarnedAt(json)).isEqualTo(LAST_MARCH);
          assertThat(json.get("completed_at").longValue()).isEqualTo(clock.millis());
        });
    for (String file : List.of("completions.csv", "progress.csv")) {
      assertThat(admin.exportColumns(file + "?task_key=" + quiz, "earned_at"))
          .map(Instant::parse)
          .containsExactly(LAST_MARCH);
    }
  }

  @Test
  void completionsAreExportedByTheYearInWhichTheyWereEarned() {
    String quiz = admin.defineQuiz("ONCE", event, 1);
    Learner inDecember = createLearner("default");
    Learner inJanuary = createLearner("default");
    inJanuary.sendEvent(event, Instant.parse("2026-01-01T00:00:00Z"));
    inDecember.sendEvent(event, Instant.parse("2025-12-31T23:59:59.999Z"));
    clock.advance(1000);
    learner.waive(quiz, LAST_MARCH);
    String export = "completions.csv?task_key=" + quiz;

    assertThat(
            admin.exportColumns(export + "&earned_from=2025-01-01&earned_to=2025-12-31", "iam_id"))
        .containsExactly(learner.id(), inDecember.id());
    assertThat(admin.exportColumns(export + "&earned_from=2026-01-01T00:00:00Z", "iam_id"))
        .containsExactly(inJanuary.id());
    assertThat(admin.exportColumns(export + "&earned_to=2026-01-01T00:00:00Z", "iam_id"))
        .containsExactly(learner.id(), inDecember.id());
    assertThat(admin.exportRows(export + "&from=2025-01-01&to=2025-12-31")).isEmpty();
  }

  @Test
  void aSessionTaskIsEarnedAtTheLastMillisecondOfItsTarget() {
    String lesson = admin.defineLesson("ONCE", 30);
    assertThat(learner.getTask(lesson).getNode("earned_at").isNull()).isTrue();

    learner.study(lesson, 45);

    assertThat(getEarnedAt(learner.getCompletion(lesson)))
        .isEqualTo(TestClock.START.plusMillis(29_999));
  }

  @Test
  void aCourseIsEarnedWithTheLastMemberThatItNeeds() {
    List<String> lessons = admin.defineCheckIns(3);
    String course = admin.defineCourse("ONCE", lessons, "'need_count':2");

    learner.waive(lessons.get(0), LAST_MARCH.plus(Duration.ofDays(20)));
    learner.waive(lessons.get(1), LAST_MARCH);
    assertThat(getEarnedAt(learner.getCompletion(course)))
        .isEqualTo(LAST_MARCH.plus(Duration.ofDays(20)));

    learner.waive(lessons.get(2), LAST_MARCH.plus(Duration.ofDays(10)));
    assertThat(getEarnedAt(learner.getCompletion(course)))
        .isEqualTo(LAST_MARCH.plus(Duration.ofDays(10)));
    assertThat(listAwards(course)).hasSize(1);
  }

  @Test
  void anEarlierEventMovesEarnedAtWithoutASecondAward() {
    String quiz = admin.defineQuiz("ONCE", event, 2);
    learner.sendEvent(event, LAST_MARCH.plusSeconds(60));
    learner.sendEvent(event, LAST_MARCH.plusSeconds(120));

    ApiResponse late = learner.sendEvent(event, LAST_MARCH);

    assertThat(getEarnedAt(learner.getCompletion(quiz))).isEqualTo(LAST_MARCH.plusSeconds(60));
    assertThat(late.getNode("completions")).isEmpty();
    assertThat(listAwards(quiz)).hasSize(1);
  }

  @Test
  void workFinishedBeforeAWaiverReplacesIt() {
    String quiz = admin.defineQuiz("ONCE", event, 1);
    String course = admin.defineCourse("ONCE", List.of(quiz));
    learner.waive(quiz, clock.instant());

    learner.sendEvent(event, LAST_MARCH);

    assertThat(learner.getCompletion(quiz).get("waived").booleanValue()).isFalse();
    assertThat(getEarnedAt(learner.getCompletion(course))).isEqualTo(LAST_MARCH);
    assertThat(learner.getCompletion(course).required("waived_count").intValue()).isZero();
    assertThat(learner.api().getBalance()).isEqualTo(110);
  }
}
