package dev.baton.bootstrap.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.web.in.http.Json;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests an event's readings through HTTP and storage, with a {@code count} that filters on one. */
class EventReadingsIT extends OnRecordsNode {
  private static final String MIN_SCORE = "'distinct':true,'reading':'score','min_value':80";

  private final String event = ApiClient.generateName("graded");

  @Test
  void countsDistinctSubjectsAtOrAboveMinValue() {
    String task = admin.defineQuiz("ONCE", event, 3, MIN_SCORE);

    sendScore("1", "algebra", 85);
    sendScore("2", "algebra", 90);
    sendScore("3", "algebra", 95);
    ApiResponse belowMinimum = sendScore("4", "botany", 79.5);
    assertThat(learner.getProgress(task)).isEqualTo("todo 1/3");
    assertThat(belowMinimum.getLong("tasks")).isZero();
    assertThat(listSkipped(belowMinimum)).containsExactly(task + " no_evidence");

    sendScore("5", "botany", 80);
    sendScore("6", "chemistry", 100);
    assertThat(listAwards(task)).containsExactly(learner.id() + " 10");
  }

  @Test
  void appliesReadingsOfFirstRequestToDuplicate() {
    sendScore("passed", "algebra", 85);
    sendScore("failed", "botany", 40);
    String task = admin.defineQuiz("ONCE", event, 3, MIN_SCORE);

    assertThat(sendScore("passed", "algebra", 0).getLong("tasks")).isOne();
    assertThat(sendScore("failed", "botany", 100).getLong("tasks")).isZero();
    assertThat(learner.getProgress(task)).isEqualTo("todo 1/3");
  }

  @Test
  void appliesReadingsOfEventsDeferredWhileLocked() {
    String prerequisite = admin.defineQuiz("ONCE", event + "-intro", 1);
    String task =
        admin.defineQuiz("ONCE", event, 3, MIN_SCORE, "'requires':['" + prerequisite + "']");
    Instant prerequisiteEarnedAt = clock.instant();
    clock.advance(Duration.ofMinutes(1));
    assertThat(listSkipped(sendScore("1", "algebra", 85))).containsExactly(task + " locked");
    assertThat(listSkipped(sendScore("2", "botany", 40))).containsExactly(task + " no_evidence");

    learner.sendEvent(event + "-intro", prerequisiteEarnedAt);

    assertThat(learner.getProgress(task)).isEqualTo("todo 1/3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"score":"80"} | must contain only numbers
          {"score":null} | must contain only numbers
          [80] | must be an object
          {"score":1e16} | 'score' is out of range
          {"a":1,"b":1,"c":1,"d":1,"e":1,"f":1,"g":1,"h":1,"i":1} | at most 8 numbers
          {"a_name_that_is_longer_than_32_bytes":1} | the limit is 32
          """,
      quoteCharacter = '`')
  void rejectsInvalidReadings(String readings, String expectedDetail) {
    ApiResponse response = postEvent("1", "algebra", Json.MAPPER.readTree(readings));

    assertThat(response.status()).isEqualTo(400);
    assertThat(response.getText("detail")).startsWith("readings").contains(expectedDetail);
  }

  private ApiResponse sendScore(String eventId, String subject, double score) {
    return postEvent(eventId, subject, Map.of("score", score)).assertOk();
  }

  private ApiResponse postEvent(String eventId, String subject, Object readings) {
    return learner
        .server()
        .asBackend()
        .post(
            "/api/admin/events",
            Map.of(
                "event_id", eventId,
                "name", event,
                "iam_id", learner.id(),
                "domain_id", learner.domain(),
                "subject", subject,
                "readings", readings));
  }
}
