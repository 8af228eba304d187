package dev.baton.web.in.task;

import static dev.baton.domain.TaskFixtures.*;
import static dev.baton.domain.TaskFixtures.CHECK_IN_TASK;
import static dev.baton.domain.TaskFixtures.COUNT_TASK;
import static dev.baton.domain.TaskFixtures.COVERAGE_TASK;
import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static dev.baton.domain.TaskFixtures.STREAK_TASK;
import static dev.baton.domain.TaskFixtures.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.Invalid;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.evaluator.EvaluatorRegistry;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Setting;
import dev.baton.domain.task.TaskDefinition;
import dev.baton.domain.task.TaskKey;
import dev.baton.web.in.http.Fields;
import dev.baton.web.in.http.Json;
import java.time.DateTimeException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TaskJsonTest {
  private static final Map<String, String> SAMPLES =
      Map.of(
          "read",
          DWELL_TASK,
          "watch",
          COVERAGE_TASK,
          "hello",
          CHECK_IN_TASK,
          "quiz",
          COUNT_TASK,
          "run",
          STREAK_TASK);

  @ParameterizedTest
  @CsvSource({
    "read, need_secs=30, need_secs",
    "read, evaluator= evalutor=dwell, evalutor",
    "read, evaluator=, evaluator",
    "read, evaluator=dwel, evaluator",
    "read, need_count=3, need_count",
    "read, need_seconds=, need_seconds",
    "read, need_seconds=0, need_seconds",
    "read, need_seconds=1.5, need_seconds",
    "read, need_seconds=30s, need_seconds",
    "read, max_gap_ms=499, max_gap_ms",
    "read, points=-1, points",
    "read, points=1000000001, points",
    "read, period=hourly, period",
    "read, zone=Mars/Base, zone",
    "read, enabled=maybe, enabled",
    "read, task_key=a/b, task_key",
    "read, task_key=.a, task_key",
    "read, task_key=é, task_key",
    "read, opens_at=2027-03-01, opens_at",
    "read, opens_at=1793674430, opens_at",
    "read, opens_at=2027-03-01T00:00Z closes_at=2027-03-01T00:00Z, closes_at",
    "watch, max_rate=0.5, max_rate",
    "hello, max_gap_ms=1000, max_gap_ms",
  })
  void rejectsInvalidValueAndNamesField(String sample, String change, String field) {
    Invalid error = assertInvalid(() -> parseTask(SAMPLES.get(sample) + change));

    assertThat(error.field()).isEqualTo(field);
    assertThat(error.getMessage()).startsWith(field + " ");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        DWELL_TASK,
        COVERAGE_TASK + "duration_seconds=12.5 max_rate=1.25",
        CHECK_IN_TASK + "zone=user enabled=no points=0",
        COUNT_TASK + "distinct=yes",
        STREAK_TASK + "period=WEEKLY need_days=7",
        DWELL_TASK
            + "task_key=A.z_9-z title=阅读 zone=asia/shanghai cases=007,b"
            + " opens_at=2027-03-01T09:00:00+08:00 closes_at=1893456000000"
      })
  void roundTripsTaskDefinition(String specification) {
    TaskDefinition task = parseTask(specification);
    Fields responseFields =
        Json.parseFields(Json.MAPPER.writeValueAsBytes(TaskJson.toResponse(task)));

    assertThat(TaskJson.toDefinition(task.key(), responseFields)).isEqualTo(task);
  }

  @Test
  void reportsOnlyTheEvaluatorIfItIsNotLoaded() {
    assertThat(listErrors(EVALUATORS))
        .singleElement()
        .asString()
        .contains("evaluator must be one of", "baton.plugins-dir");
  }

  @Test
  void reportsAnExceptionOfAPluginsFactoryAsAnError() {
    Setting<String> storeZone = Setting.text("store_zone", "");
    EvaluatorType type =
        EvaluatorType.of(
            "orders",
            "",
            settings -> {
              throw new DateTimeException("Unknown zone: " + settings.get(storeZone));
            },
            storeZone);

    assertThat(listErrors(new EvaluatorRegistry(List.of(type))))
        .singleElement()
        .asString()
        .startsWith("evaluator failed on these settings")
        .endsWith("Unknown zone: Mars");
  }

  private static Stream<String> listErrors(EvaluatorRegistry evaluators) {
    Fields body =
        new Fields(
            Map.of("evaluator", "orders", "period", "ONCE", "points", 1, "store_zone", "Mars"));
    return new TaskBatchParser(evaluators)
        .parseBody(new TaskKey("a"), body).errors().stream()
            .map(error -> error.cause().getMessage());
  }

  @Test
  void normalizesValuesAndAppliesDefaults() {
    assertThat(
            TaskJson.toResponse(
                parseTask(
                    DWELL_TASK
                        + "evaluator=Dwell period=daily points=10.0 need_seconds=3e1"
                        + " enabled=ON")))
        .hasSize(10)
        .containsKey("etag")
        .containsAllEntriesOf(
            Map.of(
                "task_key",
                "read",
                "title",
                "read",
                "evaluator",
                "dwell",
                "period",
                "DAILY",
                "points",
                10L,
                "need_seconds",
                30L,
                "max_gap_ms",
                15_000L,
                "enabled",
                true,
                "managed_by",
                "api"));
  }

  private static TaskDefinition parseTask(String specification) {
    Map<String, Object> body = new HashMap<>(TaskFixtures.parseFields(specification));
    body.computeIfPresent("cases", (name, cases) -> List.of(cases.toString().split(",", -1)));
    return TaskJson.toDefinition(new TaskKey(body.get("task_key").toString()), new Fields(body));
  }
}
