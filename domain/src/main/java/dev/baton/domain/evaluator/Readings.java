package dev.baton.domain.evaluator;

import dev.baton.domain.Invalid;
import dev.baton.domain.TextValidator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** A few named numbers that a client sends with a heartbeat, such as the position in a video. */
public record Readings(Map<String, Double> values) {
  public static final Readings NONE = new Readings(Map.of());

  private static final int MAX_COUNT = 8;
  public static final int MAX_NAME_BYTES = 32;
  public static final double MAX_MAGNITUDE = 1e15;

  public Readings {
    values = Map.copyOf(values);
    if (values.size() > MAX_COUNT) {
      throw new Invalid("readings", "must contain at most " + MAX_COUNT + " numbers.");
    }
    values.forEach((name, value) -> {
      TextValidator.requireValid("readings", name, MAX_NAME_BYTES);
      if (!(Math.abs(value) <= MAX_MAGNITUDE)) {
        throw new Invalid(
            "readings",
            "must contain numbers of at most 15 digits, and '" + name + "' is out of range.");
      }
    });
  }

  public static Readings of(String name, double value) {
    return new Readings(Map.of(name, value));
  }

  public OptionalDouble get(String name) {
    Double value = values.get(name);
    return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
  }

  public Readings only(List<String> names) {
    Map<String, Double> retained = new HashMap<>(values);
    retained.keySet().retainAll(names);
    return new Readings(retained);
  }

  /**
   * Interpolates linearly between these readings and {@code end}, at a {@code fraction} from 0 to
   * 1.
   */
  Readings interpolate(Readings end, double fraction) {
    Map<String, Double> interpolated = new HashMap<>(end.values);
    interpolated.replaceAll(
        (name, endValue) -> endValue - (endValue - get(name).orElse(endValue)) * (1 - fraction));
    return new Readings(interpolated);
  }
}
