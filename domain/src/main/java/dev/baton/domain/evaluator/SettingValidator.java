package dev.baton.domain.evaluator;

import java.util.Optional;

/**
 * Validates one setting without the others, which {@link EvaluatorType#configure} cannot. It is not
 * part of the plugin API.
 */
public final class SettingValidator {
  private SettingValidator() {}

  /**
   * Throws {@link dev.baton.domain.Invalid} if a value is not valid.
   *
   * @param setting the declared setting
   * @param value the value of a request, or empty if it has none
   */
  public static void requireValid(Setting<?> setting, Optional<Object> value) {
    var _ = setting.resolveValue(value.orElse(null));
  }
}
