package dev.baton.domain.builtin;

import dev.baton.domain.Invalid;
import dev.baton.domain.TextValidator;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Event;
import dev.baton.domain.evaluator.EventEvaluator;
import dev.baton.domain.evaluator.Limits;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.evaluator.Repeatable;
import dev.baton.domain.evaluator.Setting;
import dev.baton.domain.evaluator.Settings;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import java.util.Optional;

/**
 * Completes when the backend has reported enough events, or events with enough distinct subjects.
 * If {@code threshold} is present, only the events that meet it count.
 */
public record CountEvaluator(
    String eventName,
    int requiredCount,
    boolean distinct,
    int maxCompletions,
    Optional<Threshold> threshold)
    implements EventEvaluator, Repeatable {
  private static final int MAX_COUNT = 10_000;

  private static final Setting<String> EVENT =
      Setting.text("event", "The name of the event to count").givingMeaning();
  private static final Setting<Long> REQUIRED_COUNT =
      Setting.whole("need_count", "How many are needed", 1, MAX_COUNT);
  private static final Setting<Boolean> DISTINCT =
      Setting.flag("distinct", "Count different subjects, not events").givingMeaning();
  private static final Setting<String> READING =
      Setting.text("reading", "Count only events in which this reading is at least min_value")
          .optional()
          .givingMeaning();
  private static final Setting<Double> MIN_VALUE =
      Setting.decimal(
              "min_value",
              "The lowest value of the reading that counts",
              -Readings.MAX_MAGNITUDE,
              Readings.MAX_MAGNITUDE)
          .optional()
          .givingMeaning();

  public static final EvaluatorType TYPE =
      EvaluatorType.of(
          "count",
          "Do something a number of times, as reported by the backend",
          settings ->
              new CountEvaluator(
                  settings.get(EVENT),
                  settings.get(REQUIRED_COUNT).intValue(),
                  settings.get(DISTINCT),
                  Repeatable.getMaxCompletions(settings),
                  parseThreshold(settings)),
          EVENT,
          REQUIRED_COUNT,
          DISTINCT,
          MAX_COMPLETIONS,
          READING,
          MIN_VALUE);

  private static final String SEEN_TRACK = "seen";

  /** The inclusive minimum of one reading. An event without that reading does not meet it. */
  public record Threshold(String reading, double minValue) {
    boolean isMetBy(Event event) {
      return event.readings().get(reading).stream().anyMatch(value -> value >= minValue);
    }
  }

  private static Optional<Threshold> parseThreshold(Settings settings) {
    Optional<String> reading = settings.find(READING);
    if (reading.isPresent() != settings.find(MIN_VALUE).isPresent()) {
      throw reading.isPresent()
          ? new Invalid(MIN_VALUE.name(), "is required if reading is set.")
          : new Invalid(READING.name(), "is required if min_value is set.");
    }
    return reading
        .map(name -> TextValidator.requireValid(READING.name(), name, Readings.MAX_NAME_BYTES))
        .map(name -> new Threshold(name, settings.get(MIN_VALUE)));
  }

  @Override
  public Evidence observe(Event event) {
    if (threshold.isPresent() && !threshold.get().isMetBy(event)) {
      return Evidence.NONE;
    }
    Optional<String> identifier = distinct ? event.subject() : Optional.of(event.id());
    return identifier.map(name -> Evidence.of(SEEN_TRACK, Spans.named(name))).orElse(Evidence.NONE);
  }

  /**
   * Keeps only the lowest {@code requiredCount} spans, which do not depend on the order of arrival.
   */
  @Override
  public Evidence merge(Evidence one, Evidence other) {
    return Evidence.of(SEEN_TRACK, one.union(other).track(SEEN_TRACK).first(requiredCount));
  }

  @Override
  public Progress progress(Evidence evidence) {
    return new Progress(
        evidence.track(SEEN_TRACK).total(), requiredCount, distinct ? "subjects" : "events");
  }

  @Override
  public void checkTask(Limits limits) {
    if (requiredCount * maxCompletions > MAX_COUNT) {
      throw new Invalid(
          MAX_COMPLETIONS.name(), "multiplied by need_count must not exceed " + MAX_COUNT + ".");
    }
  }
}
