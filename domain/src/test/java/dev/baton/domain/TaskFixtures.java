package dev.baton.domain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.builtin.BuiltInEvaluatorPlugin;
import dev.baton.domain.evaluator.ConfiguredEvaluator;
import dev.baton.domain.evaluator.EvaluatorRegistry;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.task.AllowedTenants;
import dev.baton.domain.task.CaseId;
import dev.baton.domain.task.CatalogChange;
import dev.baton.domain.task.CatalogChangePlanner;
import dev.baton.domain.task.CatalogLimits;
import dev.baton.domain.task.CompletionLimits;
import dev.baton.domain.task.InvalidTasksException;
import dev.baton.domain.task.PresencePolicy;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskBatch;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskConstraints;
import dev.baton.domain.task.TaskDefinition;
import dev.baton.domain.task.TaskDisplayOptions;
import dev.baton.domain.task.TaskHistory;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.task.TaskProposal;
import dev.baton.domain.task.ValidityPolicy;
import dev.baton.domain.time.Cadence;
import dev.baton.domain.time.TimeWindow;
import dev.baton.domain.time.ZoneHistory;
import dev.baton.domain.time.ZoneSetting;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;

/**
 * Task specs for tests, written as space-separated {@code name=value} pairs. A later pair overrides
 * an earlier one.
 */
public final class TaskFixtures {
  public static final EvaluatorRegistry EVALUATORS =
      new EvaluatorRegistry(new BuiltInEvaluatorPlugin().types());
  public static final ZoneId DEFAULT_ZONE = ZoneOffset.UTC;

  public static final String DWELL_TASK =
      "task_key=read evaluator=dwell period=DAILY points=10 need_seconds=30 ";
  public static final String COVERAGE_TASK =
      "task_key=watch evaluator=coverage period=ONCE points=20 cases=case duration_seconds=100 ";
  public static final String CHECK_IN_TASK =
      "task_key=hello evaluator=checkin period=DAILY points=2 ";
  public static final String COUNT_TASK =
      "task_key=quiz evaluator=count period=DAILY points=5 event=passed need_count=3 ";
  public static final String STREAK_TASK =
      "task_key=run evaluator=streak period=ONCE points=50 of=hello need_days=3 ";

  public static final String LESSON_TASK = "evaluator=dwell period=ONCE points=1 need_seconds=60 ";
  public static final String ALL_OF_TASK =
      "task_key=course evaluator=all period=ONCE points=100 of=one,two ";
  public static final String TOTAL_TIME_TASK =
      "task_key=hours evaluator=total period=YEARLY points=1000 of=one,two need_seconds=90 ";
  public static final String VISITS_TASK =
      "task_key=browse evaluator=visits period=DAILY points=7 need_count=3 need_seconds=20 ";

  private TaskFixtures() {}

  /**
   * Parses {@code spec} into its fields. An empty value, as in {@code name=}, removes the field.
   */
  public static Map<String, String> parseFields(String spec) {
    Map<String, String> fields = new LinkedHashMap<>();
    for (String assignment : spec.strip().split(" +", -1)) {
      String[] pair = assignment.split("=", 2);
      fields.put(pair[0], pair[1]);
    }
    fields.values().removeIf(String::isEmpty);
    return fields;
  }

  public static TaskDefinition parseDefinition(String spec, EvaluatorType... extraTypes) {
    Map<String, String> remainingFields = parseFields(spec);
    Function<String, Optional<String>> removeField =
        name -> Optional.ofNullable(remainingFields.remove(name));
    Function<String, Optional<Instant>> removeInstant =
        name -> removeField.apply(name).map(text -> OffsetDateTime.parse(text).toInstant());
    String key = remainingFields.remove("task_key");
    String title = removeField.apply("title").orElse(key);
    String evaluator = remainingFields.remove("evaluator");
    Cadence cadence = Cadence.valueOf(remainingFields.remove("period"));
    long points = Long.parseLong(remainingFields.remove("points"));
    ZoneSetting zone = removeField.apply("zone").map(ZoneSetting::new).orElse(ZoneSetting.DEFAULT);
    TimeWindow window =
        TimeWindow.of(removeInstant.apply("opens_at"), removeInstant.apply("closes_at"));
    List<CaseId> cases =
        removeField.apply("cases").stream()
            .flatMap(list -> Stream.of(list.split(",", -1)))
            .map(CaseId::new)
            .toList();
    boolean enabled = removeField.apply("enabled").map(Boolean::parseBoolean).orElse(true);

    List<TaskKey> requires =
        removeField.apply("requires").stream()
            .flatMap(list -> Stream.of(list.split(",", -1)))
            .map(TaskKey::new)
            .toList();
    TaskConstraints constraints = new TaskConstraints(requires, removeField.apply("exclusive"));
    CompletionLimits completionLimits =
        new CompletionLimits(
            ValidityPolicy.of(
                removeField.apply("valid_for_days").map(Long::valueOf),
                removeField.apply("renew_before_days").map(Long::valueOf)),
            removeField.apply("max_completions_total").map(Long::valueOf));
    TaskDisplayOptions displayOptions =
        new TaskDisplayOptions(
            removeField.apply("position").map(Integer::valueOf), removeField.apply("meta"));

    Optional<PresencePolicy> presencePolicy =
        PresencePolicy.of(
            removeField.apply("check_every_seconds").map(Long::valueOf),
            removeField.apply("check_window_seconds").map(Long::valueOf));

    AllowedTenants allowedTenants =
        new AllowedTenants(
            removeField.apply("domains").stream()
                .flatMap(list -> Stream.of(list.split(",", -1)))
                .toList());
    Map<String, Object> settings = new HashMap<>();
    remainingFields.forEach((name, text) ->
        settings.put(
            name,
            name.equals("of") && evaluator.matches("all|total")
                ? List.of(text.split(",", -1))
                : parseValue(text)));
    ConfiguredEvaluator configuredEvaluator =
        new EvaluatorRegistry(
                Stream.concat(Stream.of(extraTypes), EVALUATORS.types().stream()).toList())
            .getType(evaluator)
            .configure(settings);
    return new TaskDefinition(
        new TaskKey(key),
        title,
        configuredEvaluator,
        cadence,
        points,
        zone,
        window,
        cases,
        enabled,
        constraints,
        completionLimits,
        displayOptions,
        presencePolicy,
        allowedTenants);
  }

  public static Task createTask(String spec) {
    TaskDefinition definition = parseDefinition(spec);
    return new Task(
        new TaskId(definition.key(), 1),
        definition,
        Task.Owner.API,
        ZoneHistory.of(DEFAULT_ZONE, definition.zone()),
        0,
        TaskHistory.NONE);
  }

  /** Returns a planner of changes to {@code catalog}, which has no size limits. */
  public static CatalogChangePlanner createPlanner(TaskCatalog catalog, Instant now) {
    return new CatalogChangePlanner(
        catalog, new CatalogLimits(Long.MAX_VALUE, Long.MAX_VALUE), now);
  }

  /** Returns the change that defines {@code definitions}, or throws its first error. */
  public static CatalogChange planChange(
      TaskCatalog catalog, List<TaskDefinition> definitions, Task.Owner editor, Instant now) {
    try {
      return createPlanner(catalog, now).define(toBatch(definitions), editor);
    } catch (InvalidTasksException invalid) {
      throw invalid.errors.getFirst().toException();
    }
  }

  public static TaskBatch toBatch(List<TaskDefinition> definitions) {
    return new TaskBatch(
        IntStream.range(0, definitions.size())
            .mapToObj(index -> new TaskProposal(index, definitions.get(index), Optional.empty()))
            .toList(),
        List.of());
  }

  /** Asserts that {@code call} throws {@link Invalid}, and returns the exception. */
  public static Invalid assertInvalid(Runnable call) {
    return assertThrown(Invalid.class, call);
  }

  public static <T extends Throwable> T assertThrown(Class<T> type, Runnable call) {
    Throwable thrown = Assertions.catchThrowable(call::run);
    assertThat(thrown).isInstanceOf(type);
    return type.cast(thrown);
  }

  private static Object parseValue(String text) {
    if (text.matches("true|false")) {
      return Boolean.valueOf(text);
    }
    return text.matches("[\\d.]+") ? new BigDecimal(text) : text;
  }
}
