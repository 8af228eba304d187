package dev.baton.domain.evaluator;

import dev.baton.domain.Invalid;
import dev.baton.domain.TextValidator;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One setting that an evaluator declares. The declaration is sufficient to validate the value,
 * encode it in a token and render its form field. Create one with {@link #whole}, {@link #decimal},
 * {@link #text} or {@link #flag}, and read its value with {@link Settings#get}.
 *
 * @param <T> the type of the value
 * @param name the name of the field in a task's definition
 * @param help one line that the console shows
 * @param type the class of the value
 * @param min the inclusive minimum of a number, or null for other types
 * @param max the inclusive maximum of a number, or null for other types
 * @param byDefault the value if the setting is omitted, or null
 * @param required whether a task must have a value
 * @param givesMeaning whether an edit of the value resets incomplete progress
 */
public record Setting<T>(
    String name,
    String help,
    Class<T> type,
    @Nullable Number min,
    @Nullable Number max,
    @Nullable T byDefault,
    boolean required,
    boolean givesMeaning) {
  static final int MAX_TEXT_BYTES = 64;

  /** The maximum number of names in a list setting, such as {@link CompositeEvaluator#OF}. */
  public static final int MAX_NAMES = 1000;

  /**
   * {@return a required integer setting}
   *
   * @param name the name of the field in a task's definition
   * @param help one line that the console shows
   * @param min the inclusive minimum
   * @param max the inclusive maximum
   */
  public static Setting<Long> whole(String name, String help, long min, long max) {
    return new Setting<>(name, help, Long.class, min, max, null, true, false);
  }

  /**
   * {@return a required floating-point setting}
   *
   * @param name the name of the field in a task's definition
   * @param help one line that the console shows
   * @param min the inclusive minimum
   * @param max the inclusive maximum
   */
  public static Setting<Double> decimal(String name, String help, double min, double max) {
    return new Setting<>(name, help, Double.class, min, max, null, true, false);
  }

  /**
   * {@return a boolean setting that is false by default}
   *
   * @param name the name of the field in a task's definition
   * @param help one line that the console shows
   */
  public static Setting<Boolean> flag(String name, String help) {
    return new Setting<>(name, help, Boolean.class, null, null, false, false, false);
  }

  /**
   * {@return a required setting for one trimmed line of up to 64 bytes}
   *
   * @param name the name of the field in a task's definition
   * @param help one line that the console shows
   */
  public static Setting<String> text(String name, String help) {
    return new Setting<>(name, help, String.class, null, null, null, true, false);
  }

  /** Declares a list of distinct strings. It is too large for a token. */
  @SuppressWarnings("unchecked")
  static Setting<List<String>> names(String name, String help) {
    return new Setting<>(
        name, help, (Class<List<String>>) (Class<?>) List.class, null, null, null, true, false);
  }

  /** {@return a copy that may be omitted} Read its value with {@link Settings#find}. */
  public Setting<T> optional() {
    return new Setting<>(name, help, type, min, max, null, false, givesMeaning);
  }

  /**
   * {@return a copy that has a default}
   *
   * @param value the value if the setting is omitted
   */
  public Setting<T> orElse(T value) {
    return new Setting<>(name, help, type, min, max, value, false, givesMeaning);
  }

  /**
   * {@return a copy that is marked as defining what the evidence means} Editing such a setting
   * resets the progress of users who have not completed the task. If a setting only limits which
   * numbers count, apply it in {@link BeatEvaluator#counted} or {@link Evaluator#progress} instead.
   */
  public Setting<T> givingMeaning() {
    return new Setting<>(name, help, type, min, max, byDefault, required, true);
  }

  /** Returns the validated {@code input}, or the default if {@code input} is null. */
  Optional<Object> resolveValue(@Nullable Object input) {
    Optional<Object> value = Optional.ofNullable(input == null ? byDefault : input);
    if (required && value.isEmpty()) {
      throw new Invalid(name, "is required.");
    }
    return value.map(this::validateValue);
  }

  private Object validateValue(Object value) {
    if (List.class.equals(type)) {
      if (!(value instanceof List<?> names) || names.isEmpty() || names.size() > MAX_NAMES) {
        throw new Invalid(name, "must be a list of 1 to " + MAX_NAMES + " names.");
      }
      return names.stream().map(text(name, help)::validateValue).distinct().toList();
    }
    if (min != null && max != null) {
      return validateNumber(value, min.doubleValue(), max.doubleValue());
    }
    if (!type.isInstance(value)) {
      throw new Invalid(name, type == String.class ? "must be text." : "must be true or false.");
    }
    return value instanceof String text
        ? TextValidator.normalizeName(name, text, MAX_TEXT_BYTES)
        : value;
  }

  private Object validateNumber(Object value, double from, double to) {
    boolean isInteger = type == Long.class;
    double number = value instanceof Number input ? input.doubleValue() : Double.NaN;
    if (number >= from && number <= to && !(isInteger && number != Math.rint(number))) {
      return isInteger ? (Object) Math.round(number) : (Object) number;
    }
    throw new Invalid(
        name,
        "must be a %snumber from %s to %s."
            .formatted(isInteger ? "whole " : "", formatNumber(from), formatNumber(to)));
  }

  private static String formatNumber(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }
}
