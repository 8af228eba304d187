package dev.baton.kit;

import static java.util.stream.Collectors.toMap;

import dev.baton.domain.evaluator.BeatEvaluator;
import dev.baton.domain.evaluator.CheckInEvaluator;
import dev.baton.domain.evaluator.CompletionEvaluator;
import dev.baton.domain.evaluator.CompositeEvaluator;
import dev.baton.domain.evaluator.ConfiguredEvaluator;
import dev.baton.domain.evaluator.Evaluator;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.EventEvaluator;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Verifies that an evaluator satisfies the invariants that Baton relies on. It works with any test
 * framework: each check method throws an {@link AssertionError} that names the violated invariant
 * and its fix. Pass the settings, then enough sample signals to complete the task:
 *
 * {@snippet :
 * EvaluatorKit.of(Scroll.TYPE, Map.of("need_seconds", 5))
 *     .checkBeats(Map.of(), Map.of("scroll_percent", 95));
 * }
 */
public final class EvaluatorKit {
  static final Instant START = Instant.parse("2027-03-01T09:00:00Z");

  private final EvaluatorType type;
  private final ConfiguredEvaluator configuredEvaluator;
  private final Set<String> toleratedSettings;

  private EvaluatorKit(
      EvaluatorType type, ConfiguredEvaluator configuredEvaluator, Set<String> toleratedSettings) {
    this.type = type;
    this.configuredEvaluator = configuredEvaluator;
    this.toleratedSettings = toleratedSettings;
  }

  /**
   * {@return a kit for the evaluator that {@code type} builds from {@code settings}}
   *
   * @param type the type to verify
   * @param settings the setting values by name, as in a task's definition
   */
  public static EvaluatorKit of(EvaluatorType type, Map<String, ?> settings) {
    return new EvaluatorKit(type, type.configure(settings), Set.of());
  }

  /**
   * {@return a kit that accepts old evidence after an edit of {@code settings}}
   *
   * @param settings the names of settings that change what is observed, but whose edits are
   *     harmless
   */
  public EvaluatorKit tolerating(String... settings) {
    return new EvaluatorKit(type, configuredEvaluator, Set.of(settings));
  }

  /**
   * Verifies a {@link BeatEvaluator}. Heartbeats are five seconds apart, and each is saved under
   * its own case.
   *
   * @param readings the readings of the start request, and then of each heartbeat
   */
  @SafeVarargs
  public final void checkBeats(Map<String, ? extends Number>... readings) {
    List<Readings> allReadings = new ArrayList<>();
    for (Map<String, ? extends Number> sample : readings) {
      allReadings.add(toReadings(sample));
    }
    HeartbeatSamples samples = new HeartbeatSamples(allReadings);
    verifyContract(BeatEvaluator.class, samples);
    samples.verifyRateIndependence((BeatEvaluator) configuredEvaluator.evaluator());
    SessionVerifier.verify(configuredEvaluator, allReadings);
  }

  /**
   * Verifies an {@link EventEvaluator} with events that have no readings.
   *
   * @param subjects the subject of each event, or null for an event without one
   */
  public void checkEvents(String... subjects) {
    checkEvents(
        Stream.of(subjects)
            .map(subject ->
                new SampleEvent(Optional.ofNullable(subject), Readings.NONE, Optional.empty()))
            .toArray(SampleEvent[]::new));
  }

  /**
   * Verifies an {@link EventEvaluator}. The events have distinct ids. Those without a time are one
   * second apart.
   *
   * @param events the subject and readings of each event
   * @since 0.3.0
   */
  public void checkEvents(SampleEvent... events) {
    verifyContract(EventEvaluator.class, new EventSamples(List.of(events)));
  }

  /**
   * Verifies a {@link CheckInEvaluator}.
   *
   * @param dates the date of each check-in, such as {@code 2027-03-01}
   */
  public void checkCheckIns(String... dates) {
    verifySignals(
        CheckInEvaluator.class,
        Stream.of(dates).map(LocalDate::parse).toList(),
        CheckInEvaluator::observe);
  }

  /**
   * Verifies a {@link CompletionEvaluator}.
   *
   * @param dates the date of each completion of the followed task, such as {@code 2027-03-01}
   */
  public void checkCompletions(String... dates) {
    verifySignals(
        CompletionEvaluator.class,
        Stream.of(dates).map(LocalDate::parse).toList(),
        (typedEvaluator, day) -> typedEvaluator.observe(day, day.minusDays(1)));
  }

  /**
   * Verifies a {@link CompositeEvaluator}. Each completed member also adds one minute of time. This
   * method does not call {@link CompositeEvaluator#checkMembers}, which validates definitions.
   *
   * @param keys the key of each completed member
   */
  public void checkMembers(String... keys) {
    verifySignals(
        CompositeEvaluator.class,
        IntStream.range(0, keys.length).boxed().toList(),
        (typedEvaluator, i) ->
            typedEvaluator
                .observe(Set.of(keys[i]))
                .with(
                    Evidence.TIME,
                    Spans.between(START.plusSeconds(60L * i), START.plusSeconds(60L * i + 60))));
  }

  static Readings toReadings(Map<String, ? extends Number> values) {
    return new Readings(
        values.entrySet().stream()
            .collect(toMap(Map.Entry::getKey, entry -> entry.getValue().doubleValue())));
  }

  private <E extends Evaluator, S> void verifySignals(
      Class<E> evaluatorClass, List<S> signals, BiFunction<E, S, Evidence> observe) {
    verifyContract(
        evaluatorClass,
        evaluator ->
            signals.stream()
                .map(signal -> observe.apply(evaluatorClass.cast(evaluator), signal))
                .toList());
  }

  private void verifyContract(Class<? extends Evaluator> evaluatorClass, Samples samples) {
    Evaluator evaluator = configuredEvaluator.evaluator();
    Invariant.MATCHING_SIGNAL.require(
        evaluatorClass.isInstance(evaluator), getCheckMethodName(evaluator));
    MergeVerifier.verify(evaluator, samples);
    new SettingChangeVerifier(type, configuredEvaluator, samples).verify(toleratedSettings);
  }

  private static String getCheckMethodName(Evaluator evaluator) {
    return switch (evaluator) {
      case BeatEvaluator _ -> "checkBeats()";
      case EventEvaluator _ -> "checkEvents()";
      case CheckInEvaluator _ -> "checkCheckIns()";
      case CompletionEvaluator _ -> "checkCompletions()";
      default -> "checkMembers()";
    };
  }
}
