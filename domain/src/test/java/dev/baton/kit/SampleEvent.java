package dev.baton.kit;

import dev.baton.domain.evaluator.Readings;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * The content of one event for {@link EvaluatorKit#checkEvents(SampleEvent...)}. The kit supplies
 * the name and a unique id.
 *
 * @param subject the event's subject
 * @param readings the event's readings
 * @param occurredAt when the event occurred, or empty for a time that the kit chooses
 * @since 0.3.0
 */
public record SampleEvent(
    Optional<String> subject, Readings readings, Optional<Instant> occurredAt) {
  /**
   * {@return an event without a subject}
   *
   * @param readings the event's readings, such as {@code Map.of("amount", 500)}
   */
  public static SampleEvent of(Map<String, ? extends Number> readings) {
    return new SampleEvent(Optional.empty(), EvaluatorKit.toReadings(readings), Optional.empty());
  }

  /**
   * {@return an event with a subject}
   *
   * @param subject the event's subject
   * @param readings the event's readings, such as {@code Map.of("score", 85)}
   */
  public static SampleEvent of(String subject, Map<String, ? extends Number> readings) {
    return new SampleEvent(
        Optional.of(subject), EvaluatorKit.toReadings(readings), Optional.empty());
  }

  /**
   * {@return a copy that occurred at {@code instant}}
   *
   * @param instant an ISO 8601 instant, such as {@code 2027-03-01T09:00:00Z}
   */
  public SampleEvent at(String instant) {
    return new SampleEvent(subject, readings, Optional.of(Instant.parse(instant)));
  }
}
