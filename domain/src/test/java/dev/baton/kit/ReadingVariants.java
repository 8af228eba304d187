package dev.baton.kit;

import dev.baton.domain.evaluator.Readings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Derives readings that differ from a sample in one value. */
final class ReadingVariants {
  /** Bounds the number of variants, which grows with the square of the number of samples. */
  static final int MAX_SAMPLES = 30;

  private ReadingVariants() {}

  /**
   * Returns {@code sample}, and its copies in which one reading has its value from one of {@code
   * allSamples}, or a value within 1 of a numeric {@code settingValue}.
   */
  static Stream<Readings> streamVariants(
      Readings sample, List<Readings> allSamples, Object settingValue) {
    return Stream.concat(
        Stream.of(sample),
        sample.values().keySet().stream()
            .sorted()
            .flatMap(name ->
                streamValues(name, allSamples, settingValue)
                    .map(value -> replaceValue(sample, name, value))));
  }

  private static Stream<Double> streamValues(
      String name, List<Readings> allSamples, Object settingValue) {
    Stream<Double> nearSetting =
        settingValue instanceof Number number
            ? Stream.of(-1, 0, 1).map(offset -> number.doubleValue() + offset)
            : Stream.empty();
    return Stream.concat(
        nearSetting.filter(value -> Math.abs(value) <= Readings.MAX_MAGNITUDE),
        allSamples.stream()
            .flatMap(other -> other.get(name).stream().boxed())
            .distinct()
            .limit(MAX_SAMPLES));
  }

  private static Readings replaceValue(Readings sample, String name, double value) {
    Map<String, Double> values = new HashMap<>(sample.values());
    values.put(name, value);
    return new Readings(values);
  }
}
