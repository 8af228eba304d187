package dev.baton.domain.task;

import static dev.baton.domain.TaskFixtures.ALL_OF_TASK;
import static dev.baton.domain.TaskFixtures.CHECK_IN_TASK;
import static dev.baton.domain.TaskFixtures.COUNT_TASK;
import static dev.baton.domain.TaskFixtures.COVERAGE_TASK;
import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static dev.baton.domain.TaskFixtures.LESSON_TASK;
import static dev.baton.domain.TaskFixtures.STREAK_TASK;
import static dev.baton.domain.TaskFixtures.TOTAL_TIME_TASK;
import static dev.baton.domain.TaskFixtures.VISITS_TASK;
import static dev.baton.domain.TaskFixtures.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.domain.DomainFixture;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.builtin.DwellEvaluator;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Setting;
import dev.baton.domain.time.ZoneSetting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TaskCatalogTest extends DomainFixture {
  private static final String ONE_MINUTE_WINDOW =
      "opens_at=2027-01-01T00:00Z closes_at=2027-01-01T00:01Z ";

  @ParameterizedTest
  @CsvSource({
    DWELL_TASK + "need_seconds=86401, need_seconds",
    DWELL_TASK + ONE_MINUTE_WINDOW + "need_seconds=61, need_seconds",
    DWELL_TASK + "need_seconds=, need_seconds",
    DWELL_TASK + "need_seconds=1.5, need_seconds",
    DWELL_TASK + "need_count=1, need_count",
    DWELL_TASK + "points=1000000001, points",
    COVERAGE_TASK + ONE_MINUTE_WINDOW + "duration_seconds=127, duration_seconds",
    COVERAGE_TASK + "cases=, cases",
    "'" + COVERAGE_TASK + "cases=a,b', cases",
    CHECK_IN_TASK + "cases=a, cases",
    COUNT_TASK + "event=7, event",
    COUNT_TASK + "distinct=perhaps, distinct",
    STREAK_TASK + "period=DAILY, period",
    STREAK_TASK + "period=WEEKLY need_days=8, need_days",
    STREAK_TASK + "period=MONTHLY need_days=32, need_days",
    STREAK_TASK + ONE_MINUTE_WINDOW + ", need_days",
    STREAK_TASK + "of=a/b, of",
    STREAK_TASK + "of=run, of",
    "'" + ALL_OF_TASK + "of=nobody', of",
    "'" + ALL_OF_TASK + "of=course', of",
    "'" + ALL_OF_TASK + "of=hello need_count=2', need_count",
    "'" + ALL_OF_TASK + "of=hello exclusive=desk', exclusive",
    "'" + ALL_OF_TASK + "of=late closes_at=2027-01-01T00:00Z', of",
    "'" + TOTAL_TIME_TASK + "of=hello', of",
    "'" + TOTAL_TIME_TASK + "of=read period=DAILY need_seconds=31', need_seconds",
    "'" + TOTAL_TIME_TASK + "of=late period=DAILY need_seconds=86401', need_seconds",
    CHECK_IN_TASK + "requires=nobody, requires",
    CHECK_IN_TASK + "requires=hello, requires",
    CHECK_IN_TASK + "requires=late closes_at=2027-01-01T00:00Z, requires",
    VISITS_TASK + "cases=a, need_count",
    VISITS_TASK + "need_seconds=30000, need_seconds"
  })
  void rejectsInvalidDefinitionAndNamesField(String task, String field) {
    defineTask(CHECK_IN_TASK);
    defineTask(DWELL_TASK);
    defineTask(COVERAGE_TASK + "task_key=late opens_at=2027-01-01T00:00Z");
    assertThat(assertInvalid(() -> defineTask(task)).field()).isEqualTo(field);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        DWELL_TASK + "need_seconds=86400",
        DWELL_TASK + "need_seconds=200000 enabled=false",
        DWELL_TASK + "opens_at=2026-11-03T08:59:59Z closes_at=2026-11-03T09:00Z",
        COVERAGE_TASK + ONE_MINUTE_WINDOW + "duration_seconds=126"
      })
  void acceptsBoundaryValuesAndInactiveTasks(String task) {
    assertThat(defineTask(task).definition()).isEqualTo(TaskFixtures.parseDefinition(task));
  }

  @Test
  void streakRequiresDailyTaskAndInheritsZoneInAnyOrder() {
    assertThat(defineTasks(STREAK_TASK, CHECK_IN_TASK + "zone=user"))
        .extracting(task -> task.zoneHistory().getLatestZone())
        .containsOnly(ZoneSetting.USER);
    assertThat(
            defineTasks(STREAK_TASK + "zone=UTC", CHECK_IN_TASK + "zone=user")
                .get(0)
                .zoneHistory()
                .getLatestZone()
                .name())
        .isEqualTo("UTC");
    assertThat(assertInvalid(() -> defineTasks(CHECK_IN_TASK + "period=ONCE", STREAK_TASK)))
        .hasMessageEndingWith("'hello' is ONCE.");
  }

  @Test
  void namesTaskInValidationError() {
    assertThat(assertInvalid(() -> defineTasks(CHECK_IN_TASK, CHECK_IN_TASK)))
        .hasMessage("Task hello: task_key is used by two tasks.");
    assertThat(assertInvalid(() -> defineTasks(COUNT_TASK, STREAK_TASK)))
        .hasMessage("Task run: of names 'hello', which does not exist.");
  }

  @Test
  void fetchPlanCoversPeriodsInAllZonesAndFollowers() {
    defineTask(CHECK_IN_TASK);
    defineTask(STREAK_TASK);
    defineTask(STREAK_TASK + "task_key=off enabled=false");
    assertThat(
            AccountFetchPlanner.forSignal(
                    catalog, List.of(getTask("hello")), clock.instant(), clock.instant())
                .taskPeriods())
        .extracting(taskPeriod -> taskPeriod.task() + " " + taskPeriod.periodStart())
        .containsExactlyInAnyOrder(
            "hello 2026-11-02", "hello 2026-11-03", "hello 2026-11-04", "run 1970-01-01");
  }

  @Test
  void reportsCycleInAnyOrderAndAfterEdit() {
    List<String> tasks =
        new ArrayList<>(
            List.of(
                LESSON_TASK + "task_key=one requires=exam",
                LESSON_TASK + "task_key=two",
                ALL_OF_TASK,
                CHECK_IN_TASK + "task_key=exam requires=course"));
    for (int rotation = 0; rotation < 4; rotation++) {
      Collections.rotate(tasks, 1);
      assertThat(assertInvalid(() -> defineTasks(tasks.toArray(String[]::new))))
          .hasMessageContainingAll(
              "cycle", "one needs exam", "exam needs course", "course needs one");
    }
    defineTask(CHECK_IN_TASK);
    defineTask(CHECK_IN_TASK + "task_key=exam requires=hello");
    assertThat(assertInvalid(() -> defineTask(CHECK_IN_TASK + "requires=exam")))
        .hasMessage("Task hello: requires forms a cycle: hello needs exam needs hello.");
  }

  @Test
  void acceptsChainOfTenThousandPrerequisites() {
    String[] specs =
        IntStream.range(0, 10_000)
            .mapToObj(
                i -> LESSON_TASK + "task_key=l" + i + (i < 9999 ? " requires=l" + (i + 1) : ""))
            .toArray(String[]::new);
    assertThat(defineTasks(specs)).hasSize(10_000);
  }

  @Test
  void ordersTasksByPositionThenKey() {
    Stream.of("a", "b position=2", "c position=-1", "d position=2", "e enabled=false")
        .forEach(spec -> defineTask(CHECK_IN_TASK + "task_key=" + spec));
    assertThat(catalog.streamInDisplayOrder(Optional.empty()))
        .extracting(task -> task.getKey().value())
        .containsExactly("c", "b", "d", "a");
    assertThat(catalog.streamInDisplayOrder(Optional.of(TaskId.parse("b"))))
        .extracting(task -> task.getKey().value())
        .containsExactly("d", "a");
  }

  @Test
  void acceptsKeysOfOneToSixtyFourCharacters() {
    assertThat(Stream.of(0, 1, 64, 65).map("k"::repeat).map(TaskKey::isValid))
        .containsExactly(false, true, true, false);
  }

  @Test
  void explainsHowToFixInvalidEvaluatorDeclaration() {
    assertThatThrownBy(() ->
            EvaluatorType.of("x", "", settings -> new DwellEvaluator(Duration.ZERO))
                .configure(Map.of()))
        .hasMessageContaining("ofBeats");
    assertThatThrownBy(() ->
            TaskFixtures.parseDefinition(CHECK_IN_TASK)
                .configuredEvaluator()
                .settings()
                .get(Setting.flag("unlisted", "")))
        .hasMessageContaining("List the setting unlisted");
  }

  private List<Task> defineTasks(String... tasks) {
    return TaskFixtures.planChange(
            catalog,
            Stream.of(tasks).map(TaskFixtures::parseDefinition).toList(),
            Task.Owner.FILE,
            clock.instant())
        .listChangedTasks();
  }
}
