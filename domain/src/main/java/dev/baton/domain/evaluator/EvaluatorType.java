package dev.baton.domain.evaluator;

import dev.baton.domain.Invalid;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Describes an evaluator: its name, its settings, and the factory that builds it from their values.
 * Create one with {@link #of} or {@link #ofBeats}.
 *
 * @param name the value of a task's {@code evaluator} field, which must be unique among all plugins
 * @param description one line that the console shows
 * @param settings the declared settings. Tokens store them by position, so append new ones at the
 *     end
 * @param factory builds the evaluator from validated settings, and may throw {@link Invalid}
 */
public record EvaluatorType(
    String name,
    String description,
    List<Setting<?>> settings,
    Function<Settings, ? extends Evaluator> factory) {
  /** The longest gap between heartbeats that is credited. Every heartbeat evaluator has it. */
  public static final Setting<Long> MAX_GAP_MS =
      Setting.whole(
              "max_gap_ms", "The longest gap between beats that is still credited", 500, 600_000)
          .orElse(15_000L);

  /**
   * {@return the type of a heartbeat evaluator, with {@link #MAX_GAP_MS} added to its settings}
   *
   * @param name the value of a task's {@code evaluator} field
   * @param description one line that the console shows
   * @param factory builds the evaluator from validated settings, and may throw {@link Invalid}
   * @param settings every setting that {@code factory} reads
   */
  public static EvaluatorType ofBeats(
      String name,
      String description,
      Function<Settings, BeatEvaluator> factory,
      Setting<?>... settings) {
    return new EvaluatorType(
        name,
        description,
        Stream.concat(Stream.of(MAX_GAP_MS), Stream.of(settings)).toList(),
        factory);
  }

  /**
   * {@return the type of an evaluator that listens to check-ins, events, completions or members}
   *
   * @param name the value of a task's {@code evaluator} field
   * @param description one line that the console shows
   * @param factory builds the evaluator from validated settings, and may throw {@link Invalid}
   * @param settings every setting that {@code factory} reads
   */
  public static EvaluatorType of(
      String name,
      String description,
      Function<Settings, Evaluator> factory,
      Setting<?>... settings) {
    return new EvaluatorType(name, description, List.of(settings), factory);
  }

  /**
   * Validates setting values, applies the defaults, and builds the evaluator.
   *
   * @param inputValues the setting values by name
   * @return the evaluator with its settings
   * @throws Invalid if a value is missing, unknown or out of range
   */
  public ConfiguredEvaluator configure(Map<String, ?> inputValues) {
    Map<String, Object> values = new LinkedHashMap<>();
    for (Setting<?> declaredSetting : settings) {
      declaredSetting
          .resolveValue(inputValues.get(declaredSetting.name()))
          .ifPresent(value -> values.put(declaredSetting.name(), value));
    }
    for (String settingName : inputValues.keySet()) {
      if (!values.containsKey(settingName)) {
        throw new Invalid(settingName, "is not a setting of the " + name + " evaluator.");
      }
    }
    Settings validated = new Settings(settings, values);
    Evaluator evaluator = factory.apply(validated);
    if (evaluator instanceof BeatEvaluator && !values.containsKey(MAX_GAP_MS.name())) {
      throw new IllegalStateException(
          "Declare the evaluator '" + name + "' with EvaluatorType.ofBeats");
    }
    return new ConfiguredEvaluator(name, validated, evaluator, Optional.of(this));
  }
}
