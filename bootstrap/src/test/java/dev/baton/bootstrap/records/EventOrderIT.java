package dev.baton.bootstrap.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An event is judged at its {@code occurred_at}, whatever the order of arrival. */
class EventOrderIT extends OnRecordsNode {
  private static final Instant AT_11_00 = Instant.parse("2026-11-03T11:00:00Z");
  private static final Instant AT_11_05 = Instant.parse("2026-11-03T11:05:00Z");
  private static final Instant AT_11_10 = Instant.parse("2026-11-03T11:10:00Z");

  private final String lessonEvent = ApiClient.generateName("lesson");
  private final String quizEvent = ApiClient.generateName("quiz");
  private String lesson;
  private String quiz;

  @BeforeEach
  void defineTasks() {
    lesson = admin.defineQuiz("ONCE", lessonEvent, 1);
    quiz = admin.defineQuiz("ONCE", quizEvent, 1, Admin.formatRequires(lesson));
    clock.set("2026-11-03T12:00:00Z");
  }

  @Test
  void anEventThatArrivesBeforeItsPrerequisiteCounts() {
    ApiResponse early = learner.sendEvent("quiz-1", quizEvent, AT_11_05);
    learner.sendEvent(lessonEvent, AT_11_00);

    assertThat(listAwards(quiz)).containsExactly(learner.id() + " 10");
    assertThat(listSkipped(early)).containsExactly(quiz + " locked");
    assertThat(early.getLong("tasks")).isZero();
    assertThat(getEarnedAt(awaitWebhook(learner, "task.completed", quiz))).isEqualTo(AT_11_05);

    ApiResponse retry = learner.sendEvent("quiz-1", quizEvent, AT_11_05);
    assertThat(listSkipped(retry)).containsExactly(quiz + " already_counted");
    assertThat(learner.api().getBalance()).isEqualTo(20);
  }

  @ParameterizedTest
  @ValueSource(strings = {"012", "021", "102", "120", "201", "210"})
  void everyArrivalOrderOfAChainGivesTheSameRecord(String order) {
    String examEvent = ApiClient.generateName("exam");
    String exam = admin.defineQuiz("ONCE", examEvent, 1, Admin.formatRequires(quiz));
    String course = admin.defineCourse("ONCE", List.of(lesson, quiz, exam));
    List<String> events = List.of(lessonEvent, quizEvent, examEvent);
    List<Instant> times = List.of(AT_11_00, AT_11_05, AT_11_10);

    order
        .chars()
        .map(digit -> digit - '0')
        .forEach(index -> learner.sendEvent(events.get(index), times.get(index)));

    assertThat(learner.api().getBalance()).isEqualTo(130);
    assertThat(
            Stream.of(lesson, quiz, exam, course)
                .map(task -> getEarnedAt(learner.getCompletion(task))))
        .containsExactly(AT_11_00, AT_11_05, AT_11_10, AT_11_10);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anEventThatOccurredBeforeItsPrerequisiteDoesNotCount(boolean quizArrivesFirst) {
    List<Runnable> calls =
        List.of(
            () -> learner.sendEvent(quizEvent, AT_11_00),
            () -> learner.sendEvent(lessonEvent, AT_11_05));

    (quizArrivesFirst ? calls : calls.reversed()).forEach(Runnable::run);

    assertThat(learner.getProgress(quiz)).isEqualTo("todo 0/1");
    assertThat(learner.api().getBalance()).isEqualTo(10);
  }

  @Test
  void aBackdatedWaiverOfThePrerequisiteUnlocksAnEarlierArrival() {
    learner.sendEvent(quizEvent, AT_11_05);
    learner.waive(lesson, AT_11_00);

    assertThat(listAwards(quiz)).containsExactly(learner.id() + " 10");
  }

  @Test
  void anEarlierEventOfACompletedPrerequisiteUnlocksAnEarlierArrival() {
    learner.sendEvent(lessonEvent, AT_11_10);
    assertThat(listSkipped(learner.sendEvent(quizEvent, AT_11_05)))
        .containsExactly(quiz + " locked");

    learner.sendEvent(lessonEvent, AT_11_00);

    assertThat(listAwards(quiz)).containsExactly(learner.id() + " 10");
    assertThat(listAwards(lesson)).containsExactly(learner.id() + " 10");
  }
}
