package dev.baton.application.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.baton.domain.task.CaseId;
import dev.baton.domain.task.CompletionLimits;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskDefinition;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.task.ValidityPolicy;
import dev.baton.domain.time.ZoneSetting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** Maps a task definition to the fields of the admin API, for responses and for the audit log. */
public final class TaskFields {
  /** The field whose value is JSON text. */
  public static final String META = "meta";

  private TaskFields() {}

  /** Returns the fields that are set. Each value is text, a number, a boolean or a list of text. */
  private static Map<String, Object> of(TaskDefinition definition) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("task_key", definition.key().value());
    fields.put("title", definition.title());
    fields.put("evaluator", definition.configuredEvaluator().name());
    fields.put("period", definition.cadence().name());
    fields.put("points", definition.points());
    fields.putAll(definition.getSettings());
    fields.putAll(of(definition.completionLimits()));
    if (!definition.zone().equals(ZoneSetting.DEFAULT)) {
      fields.put("zone", definition.zone().name());
    }
    definition
        .window()
        .findOpensAt()
        .ifPresent(instant -> fields.put("opens_at", instant.toEpochMilli()));
    definition
        .window()
        .findClosesAt()
        .ifPresent(instant -> fields.put("closes_at", instant.toEpochMilli()));
    fields.put("cases", definition.cases().stream().map(CaseId::value).toList());
    fields.put(
        "requires", definition.constraints().prerequisites().stream().map(TaskKey::value).toList());
    fields.put("domains", definition.allowedTenants().tenantIds());
    fields.values().removeIf(List.of()::equals);
    definition.constraints().exclusiveGroup().ifPresent(group -> fields.put("exclusive", group));
    definition
        .displayOptions()
        .position()
        .ifPresent(position -> fields.put("position", position.longValue()));
    definition.displayOptions().meta().ifPresent(meta -> fields.put(META, meta));
    fields.put("enabled", definition.enabled());
    return fields;
  }

  /** Returns the fields of the definition of {@code task}, and who manages it. */
  public static Map<String, Object> of(Task task) {
    Map<String, Object> fields = of(task.definition());
    fields.put("managed_by", task.owner().name().toLowerCase(Locale.ROOT));
    return fields;
  }

  /** Returns a digest of the fields of {@code task}, for optimistic concurrency control. */
  public static String computeRevision(Task task) {
    // No text contains a NUL character.
    String text =
        of(task).entrySet().stream()
            .flatMap(field ->
                Stream.concat(
                    Stream.of("", field.getKey()),
                    field.getValue() instanceof List<?> items
                        ? items.stream()
                        : Stream.of(field.getValue())))
            .map(String::valueOf)
            .collect(joining("\0"));
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
  }

  /** Returns the fields of {@code limits} that are set. */
  public static Map<String, Object> of(CompletionLimits limits) {
    Map<String, Object> fields = new LinkedHashMap<>();
    limits.validity().ifPresent(policy -> fields.put("valid_for_days", policy.validForDays()));
    limits
        .validity()
        .flatMap(ValidityPolicy::findRenewBeforeDays)
        .ifPresent(days -> fields.put("renew_before_days", days));
    limits.budget().ifPresent(budget -> fields.put("max_completions_total", budget));
    return fields;
  }
}
