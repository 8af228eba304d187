package dev.baton.web.in.task;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.baton.domain.evaluator.EvaluatorType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An evaluator's description and settings, from which a client can render a form. */
record EvaluatorResponse(String name, String description, List<SettingResponse> settings) {
  private static final Map<Class<?>, String> JSON_TYPES =
      Map.of(
          Long.class,
          "integer",
          Double.class,
          "number",
          Boolean.class,
          "boolean",
          List.class,
          "array");

  @JsonInclude(JsonInclude.Include.NON_NULL)
  record SettingResponse(
      String name,
      String help,
      String type,
      @Nullable Number min,
      @Nullable Number max,
      @JsonProperty("default") @Nullable Object byDefault,
      boolean required,
      boolean givesMeaning) {}

  static EvaluatorResponse of(EvaluatorType type) {
    return new EvaluatorResponse(
        type.name(),
        type.description(),
        type.settings().stream()
            .map(setting ->
                new SettingResponse(
                    setting.name(),
                    setting.help(),
                    JSON_TYPES.getOrDefault(setting.type(), "string"),
                    setting.min(),
                    setting.max(),
                    setting.byDefault(),
                    setting.required(),
                    setting.givesMeaning()))
            .toList());
  }
}
