package dev.baton.domain.evaluator;

import dev.baton.domain.Invalid;
import dev.baton.domain.evidence.Evidence;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A task's evaluator, with the name and settings that it was built from. Baton creates it, and a
 * plugin needs it only in tests, as the result of {@link EvaluatorType#configure}.
 *
 * @param name the name of the evaluator's type
 * @param settings the validated settings, with their defaults
 * @param evaluator the evaluator that was built from {@code settings}
 * @param type the evaluator's type, or empty if this node cannot build the evaluator
 */
public record ConfiguredEvaluator(
    String name, Settings settings, Evaluator evaluator, Optional<EvaluatorType> type) {
  /**
   * {@return a placeholder for a stored evaluator that this node cannot build} A rollback can cause
   * that.
   *
   * @param name the stored name of the evaluator's type
   * @param settings the stored setting values by name
   * @param trigger the signal that the task listened to when it was stored
   * @param problem the reason why the evaluator cannot be built
   */
  public static ConfiguredEvaluator unusable(
      String name, Map<String, Object> settings, Trigger trigger, String problem) {
    return new ConfiguredEvaluator(
        name, new Settings(List.of(), settings), new Unusable(problem, trigger), Optional.empty());
  }

  /**
   * {@return a copy with other setting values, or this instance if the installed evaluator no
   * longer accepts them}
   *
   * @param stored the stored setting values by name
   */
  public ConfiguredEvaluator reconfigure(Map<String, Object> stored) {
    Map<String, Object> values = new HashMap<>(stored);
    values.keySet().retainAll(settings.declared().stream().map(Setting::name).toList());
    try {
      return values.equals(settings.byName())
          ? this
          : type.map(evaluatorType -> evaluatorType.configure(values)).orElse(this);
    } catch (Invalid _) {
      return this;
    }
  }

  /** {@return the reason why the evaluator cannot be used, or empty if it can} */
  public Optional<String> findProblem() {
    return evaluator instanceof Unusable unusable
        ? Optional.of(unusable.problem)
        : Optional.empty();
  }

  /** {@return the longest credited gap between heartbeats} Only a heartbeat evaluator has one. */
  public Duration getMaxGap() {
    return Duration.ofMillis(settings.get(EvaluatorType.MAX_GAP_MS));
  }

  /**
   * {@return whether evidence that was collected for {@code previous} is also valid for this
   * configuration}
   *
   * @param previous the configuration before an edit
   */
  public boolean isEvidenceCompatibleWith(ConfiguredEvaluator previous) {
    return name.equals(previous.name)
        && settings.declared().stream()
            .filter(Setting::givesMeaning)
            .map(Setting::name)
            .allMatch(key ->
                Objects.equals(settings.byName().get(key), previous.settings.byName().get(key)));
  }

  /** Observes nothing and never reaches its target. */
  record Unusable(String problem, Trigger trigger) implements Evaluator {

    @Override
    public Progress progress(Evidence evidence) {
      return new Progress(0, 1, "unknown");
    }
  }
}
