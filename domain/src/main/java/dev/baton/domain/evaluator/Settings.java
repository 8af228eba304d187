package dev.baton.domain.evaluator;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The validated value of each setting that an evaluator declares.
 *
 * @param declared the settings of the evaluator's type, in the order of declaration
 * @param byName the values, including defaults, by setting name
 */
public record Settings(List<Setting<?>> declared, Map<String, Object> byName) {
  /**
   * {@return the value of a setting that is required or has a default}
   *
   * @param <T> the type of the value
   * @param setting a setting that the evaluator's type lists
   * @throws IllegalArgumentException if {@code setting} has no value
   */
  public <T> T get(Setting<T> setting) {
    return find(setting)
        .orElseThrow(() ->
            new IllegalArgumentException(
                "List the setting " + setting.name() + " in the evaluator's type"));
  }

  /**
   * {@return the value of a setting, or empty if it is optional and was omitted}
   *
   * @param <T> the type of the value
   * @param setting a setting that the evaluator's type lists
   */
  public <T> Optional<T> find(Setting<T> setting) {
    return Optional.ofNullable(byName.get(setting.name())).map(setting.type()::cast);
  }
}
