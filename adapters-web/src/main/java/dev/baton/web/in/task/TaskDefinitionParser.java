package dev.baton.web.in.task;

import dev.baton.domain.Invalid;
import dev.baton.domain.TextValidator;
import dev.baton.domain.ValidationErrors;
import dev.baton.domain.evaluator.ConfiguredEvaluator;
import dev.baton.domain.evaluator.EvaluatorRegistry;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Setting;
import dev.baton.domain.evaluator.SettingValidator;
import dev.baton.domain.task.AllowedTenants;
import dev.baton.domain.task.CaseId;
import dev.baton.domain.task.CompletionLimits;
import dev.baton.domain.task.PresencePolicy;
import dev.baton.domain.task.TaskConstraints;
import dev.baton.domain.task.TaskDefinition;
import dev.baton.domain.task.TaskDisplayOptions;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.task.ValidityPolicy;
import dev.baton.domain.time.Cadence;
import dev.baton.domain.time.TimeWindow;
import dev.baton.domain.time.ZoneSetting;
import dev.baton.web.in.http.FieldValue;
import dev.baton.web.in.http.Fields;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Parses a task definition from a request body or from an entry of the tasks file, and collects
 * every error.
 */
final class TaskDefinitionParser {
  static final List<String> FIELD_NAMES =
      List.of(
          "task_key",
          "title",
          "evaluator",
          "period",
          "points",
          "zone",
          "opens_at",
          "closes_at",
          "cases",
          "enabled",
          "requires",
          "exclusive",
          "position",
          "meta",
          "check_every_seconds",
          "check_window_seconds",
          "valid_for_days",
          "renew_before_days",
          "max_completions_total",
          "domains",
          "owner_domain_id");

  /** The fields that no other check reads, so an error in one of them hides no further error. */
  private static final Set<String> INDEPENDENT_FIELD_NAMES =
      Set.of("title", "points", "zone", "position", "meta");

  private final Fields fields;
  private final ValidationErrors errors;

  TaskDefinitionParser(Fields fields, ValidationErrors errors) {
    this.fields = fields;
    this.errors = errors;
  }

  /**
   * Returns the definition, if enough of it is valid to check it against other tasks. It must not
   * be stored if there is any error.
   */
  Optional<TaskDefinition> parseDefinition(EvaluatorRegistry evaluatorRegistry) {
    Optional<ConfiguredEvaluator> evaluator = parseEvaluator(evaluatorRegistry);
    Optional<TaskKey> key = parseRequired("task_key", value -> new TaskKey(value.asText()));
    Optional<String> title = parse("title", value -> TaskDefinition.normalizeTitle(value.asText()));
    Optional<Cadence> cadence = parseRequired("period", value -> value.asEnum(Cadence.class));
    long points =
        parseRequired("points", value -> value.asLong(0, TaskDefinition.MAX_POINTS)).orElse(0L);
    ZoneSetting zone = parse("zone", TaskDefinitionParser::parseZone).orElse(ZoneSetting.DEFAULT);
    TimeWindow window =
        errors.parseOrElse(
            () ->
                TimeWindow.of(
                    parse("opens_at", FieldValue::asInstant),
                    parse("closes_at", FieldValue::asInstant)),
            TimeWindow.ALWAYS);
    List<CaseId> cases = parse("cases", TaskDefinitionParser::parseCases).orElse(List.of());
    boolean enabled = errors.parseOrElse(() -> parseEnabled(fields), true);
    TaskConstraints constraints = errors.parseOrElse(this::parseConstraints, TaskConstraints.NONE);
    CompletionLimits limits =
        errors.parseOrElse(this::parseCompletionLimits, CompletionLimits.NONE);
    TaskDisplayOptions displayOptions =
        errors.parseOrElse(this::parseDisplayOptions, TaskDisplayOptions.NONE);
    Optional<PresencePolicy> presencePolicy =
        errors.parseOrElse(this::parsePresencePolicy, Optional.empty());
    AllowedTenants tenants =
        errors.parseOrElse(() -> parseAllowedTenants(fields), AllowedTenants.ALL);
    if (evaluator.isEmpty()
        || key.isEmpty()
        || cadence.isEmpty()
        || !errors.toList().stream()
            .map(Invalid::field)
            .allMatch(INDEPENDENT_FIELD_NAMES::contains)) {
      return Optional.empty();
    }
    return Optional.of(
        new TaskDefinition(
            key.get(),
            title.orElse(key.get().value()),
            evaluator.get(),
            cadence.get(),
            points,
            zone,
            window,
            cases,
            enabled,
            constraints,
            limits,
            displayOptions,
            presencePolicy,
            tenants));
  }

  /** Returns the value of the field {@code name}, or empty if it is absent or has an error. */
  <T> Optional<T> parse(String name, Function<FieldValue, T> parser) {
    return errors.parseOrElse(() -> fields.findField(name).map(parser), Optional.empty());
  }

  static boolean parseEnabled(Fields fields) {
    return fields.findField("enabled").map(FieldValue::asBoolean).orElse(true);
  }

  private <T> Optional<T> parseRequired(String name, Function<FieldValue, T> parser) {
    errors.check(() -> fields.getRequiredField(name));
    return parse(name, parser);
  }

  /** Configures the evaluator that the fields name, with the settings among them. */
  private Optional<ConfiguredEvaluator> parseEvaluator(EvaluatorRegistry evaluatorRegistry) {
    Optional<EvaluatorType> requested =
        parse("evaluator", value -> getEvaluatorType(value, evaluatorRegistry));
    if (requested.isEmpty() && fields.findField("evaluator").isPresent()) {
      // The names of its settings are unknown.
      return Optional.empty();
    }
    // Validate names first: "need_secs is not known" is more useful than "need_seconds is
    // required".
    Stream<String> settingNames =
        requested.map(List::of).orElse(evaluatorRegistry.types()).stream()
            .flatMap(type -> type.settings().stream())
            .map(Setting::name);
    fields
        .streamUnknownFieldErrors(
            Stream.concat(FIELD_NAMES.stream(), settingNames).distinct().toList())
        .forEach(errors::add);
    errors.check(() -> fields.getRequiredField("evaluator"));
    return requested.flatMap(this::configure);
  }

  private static EvaluatorType getEvaluatorType(
      FieldValue value, EvaluatorRegistry evaluatorRegistry) {
    try {
      return evaluatorRegistry.getType(value.asText());
    } catch (Invalid unknown) {
      throw unknown.withNote("For a plugin's evaluator, put its jar in baton.plugins-dir.");
    }
  }

  private static ConfiguredEvaluator callFactory(EvaluatorType type, Map<String, Object> values) {
    try {
      return type.configure(values);
    } catch (RuntimeException failure) {
      throw failure instanceof Invalid invalid
          ? invalid
          : new Invalid("evaluator", "failed on these settings, with " + failure);
    }
  }

  private Optional<ConfiguredEvaluator> configure(EvaluatorType type) {
    int earlierErrorCount = errors.toList().size();
    Map<String, Object> values = new HashMap<>();
    for (Setting<?> setting : type.settings()) {
      errors.check(() -> {
        Optional<Object> value =
            fields.findField(setting.name()).map(field -> field.asType(setting.type()));
        SettingValidator.requireValid(setting, value);
        value.ifPresent(valid -> values.put(setting.name(), valid));
      });
    }
    return errors.toList().size() > earlierErrorCount
        ? Optional.empty()
        : errors.parseOrElse(() -> Optional.of(callFactory(type, values)), Optional.empty());
  }

  private static ZoneSetting parseZone(FieldValue value) {
    if (value.asText().strip().equalsIgnoreCase(ZoneSetting.USER.name())) {
      return ZoneSetting.USER;
    }
    return ZoneSetting.findIanaZone(value.asText())
        .orElseThrow(
            () -> value.createError("must be an IANA zone, such as Asia/Shanghai, or 'user'."));
  }

  private TaskConstraints parseConstraints() {
    return new TaskConstraints(
        parse("requires", TaskDefinitionParser::parseKeys).orElse(List.of()),
        parse("exclusive", FieldValue::asText));
  }

  private static List<TaskKey> parseKeys(FieldValue value) {
    List<String> keys =
        value.asTextList(TaskConstraints.MAX_PREREQUISITES).stream().map(String::strip).toList();
    if (!keys.stream().allMatch(TaskKey::isValid)) {
      throw value.createError("must be a list of task keys.");
    }
    return keys.stream().map(TaskKey::new).toList();
  }

  /**
   * Parses {@code domains}. An empty value could mean either no tenants or all tenants, so it is
   * rejected.
   */
  private static AllowedTenants parseAllowedTenants(Fields task) {
    List<String> requested =
        task.findField("domains")
            .map(element -> element.asTextList(AllowedTenants.MAX_TENANTS))
            .orElse(List.of());
    if (requested.isEmpty() && task.values().containsKey("domains")) {
      throw new Invalid("domains", "must name a domain, or be left out.");
    }
    if (task.values().get("domains") instanceof String text && text.contains(",")) {
      throw new Invalid("domains", "must be a list, such as [acme, globex].");
    }
    return new AllowedTenants(
        requested.stream()
            .map(element ->
                TextValidator.normalizeName("domains", element, AllowedTenants.MAX_TENANT_ID_BYTES))
            .toList());
  }

  private CompletionLimits parseCompletionLimits() {
    Optional<Long> budget =
        parse("max_completions_total", value -> value.asLong(1, CompletionLimits.MAX_BUDGET));
    return new CompletionLimits(
        ValidityPolicy.of(
            parse("valid_for_days", value -> value.asLong(1, ValidityPolicy.MAX_DAYS)),
            parse("renew_before_days", value -> value.asLong(0, ValidityPolicy.MAX_DAYS))),
        budget);
  }

  private TaskDisplayOptions parseDisplayOptions() {
    return new TaskDisplayOptions(
        parse(
            "position",
            value ->
                (int)
                    value.asLong(
                        -TaskDisplayOptions.MAX_POSITION, TaskDisplayOptions.MAX_POSITION)),
        parse("meta", MetaSerializer::serialize));
  }

  /**
   * Parses the presence policy. A {@code check_window_seconds} without {@code check_every_seconds}
   * is accepted, so that removing one field disables presence checks.
   */
  private Optional<PresencePolicy> parsePresencePolicy() {
    return PresencePolicy.of(
        parse("check_every_seconds", value -> value.asLong(1, PresencePolicy.MAX_SECONDS)),
        parse("check_window_seconds", value -> value.asLong(1, PresencePolicy.MAX_SECONDS)));
  }

  private static List<CaseId> parseCases(FieldValue value) {
    return value.asList(TaskDefinition.MAX_CASES).stream()
        .map(item ->
            new CaseId(TextValidator.normalizeName(value.field(), item.asText(), CaseId.MAX_BYTES)))
        .toList();
  }
}
