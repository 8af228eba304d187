package dev.baton.kit;

import static java.util.Objects.requireNonNull;

import dev.baton.domain.Invalid;
import dev.baton.domain.evaluator.BeatEvaluator;
import dev.baton.domain.evaluator.ConfiguredEvaluator;
import dev.baton.domain.evaluator.Evaluator;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Setting;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Edits each setting that is not declared with {@code givingMeaning()}, and verifies that old
 * evidence contains nothing that the edited evaluator would not observe.
 */
record SettingChangeVerifier(EvaluatorType type, ConfiguredEvaluator original, Samples samples) {
  private record Edit(Object value, Evaluator evaluator) {}

  void verify(Set<String> toleratedSettings) {
    for (Setting<?> setting : type.settings()) {
      if (setting.givesMeaning() || toleratedSettings.contains(setting.name())) {
        continue;
      }
      List<Edit> violations =
          listAlternativeValues(setting).stream()
              .flatMap(value -> tryEdit(setting, value).stream())
              .filter(edit -> !keepsEvidenceValid(edit.evaluator))
              .toList();
      if (!violations.isEmpty()) {
        throw classifyViolations(violations)
            .createViolation(setting.name(), violations.getFirst().value);
      }
    }
  }

  private List<?> listAlternativeValues(Setting<?> setting) {
    Object value = original.settings().byName().get(setting.name());
    if (setting.min() != null) {
      Number number = value == null ? setting.min() : (Number) value;
      return List.of(
          findFarthestAccepted(setting, number, setting.min()),
          findFarthestAccepted(setting, number, requireNonNull(setting.max())),
          number.doubleValue() - 1,
          number.doubleValue() + 1);
    }
    return List.of(setting.type() == Boolean.class ? !Boolean.TRUE.equals(value) : "another");
  }

  /**
   * Returns {@code bound}, or the nearest value that the factory accepts, as when another setting
   * limits this one.
   */
  private Number findFarthestAccepted(Setting<?> setting, Number current, Number bound) {
    if (tryEdit(setting, bound).isPresent()) {
      return bound;
    }
    long accepted = current.longValue();
    for (long rejected = bound.longValue(); Math.abs(rejected - accepted) > 1; ) {
      long middle = accepted + (rejected - accepted) / 2;
      if (tryEdit(setting, middle).isPresent()) {
        accepted = middle;
      } else {
        rejected = middle;
      }
    }
    return accepted;
  }

  /** Returns empty if the evaluator's type rejects {@code value}. */
  private Optional<Edit> tryEdit(Setting<?> setting, Object value) {
    Map<String, Object> values = new HashMap<>(original.settings().byName());
    values.put(setting.name(), value);
    try {
      ConfiguredEvaluator edited = type.configure(values);
      return Optional.of(
          new Edit(edited.settings().byName().get(setting.name()), edited.evaluator()));
    } catch (Invalid _) {
      return Optional.empty();
    } catch (RuntimeException failure) {
      throw Invariant.FACTORY_THROWS_ONLY_INVALID.createViolation(setting.name(), value, failure);
    }
  }

  private boolean keepsEvidenceValid(Evaluator edited) {
    Evidence old = getCountedEvidence(edited, unionAll(samples.observeAll(original.evaluator())));
    Evidence reobserved = getCountedEvidence(edited, unionAll(samples.observeAll(edited)));
    return edited.trigger().equals(original.evaluator().trigger())
        && old.minus(reobserved).isEmpty();
  }

  /**
   * A filter on stored evidence is the right fix only if it can reproduce every edit. An edit that
   * excludes everything does not show that, so at least one must keep something.
   */
  private Invariant classifyViolations(List<Edit> violations) {
    List<Evidence> filters = new ArrayList<>();
    violations.forEach(edit -> findFilter(edit).ifPresent(filters::add));
    if (filters.size() < violations.size()
        || unionAll(filters).with(Evidence.TIME, Spans.NONE).isEmpty()) {
      return Invariant.SETTING_DEFINES_EVIDENCE;
    }
    return original.evaluator() instanceof BeatEvaluator
        ? Invariant.SETTING_FILTERS_TRACKS
        : Invariant.SETTING_FILTERS_PROGRESS;
  }

  /**
   * Returns the numbers that {@code edit} keeps, if each signal's new evidence is the intersection
   * of its old evidence with them.
   */
  private Optional<Evidence> findFilter(Edit edit) {
    if (!edit.evaluator.trigger().equals(original.evaluator().trigger())) {
      return Optional.empty();
    }
    List<Evidence> before = samples.observeVariants(original.evaluator(), edit.value);
    List<Evidence> after = samples.observeVariants(edit.evaluator, edit.value);
    Evidence kept = unionAll(after);
    boolean isFilter =
        IntStream.range(0, before.size())
            .allMatch(index -> after.get(index).equals(intersect(before.get(index), kept)));
    return Optional.of(kept).filter(_ -> isFilter);
  }

  private static Evidence getCountedEvidence(Evaluator evaluator, Evidence evidence) {
    return evaluator instanceof BeatEvaluator beatEvaluator
        ? beatEvaluator.counted(evidence)
        : evidence;
  }

  private static Evidence intersect(Evidence one, Evidence other) {
    return one.minus(one.minus(other));
  }

  private static Evidence unionAll(List<Evidence> observations) {
    return observations.stream().reduce(Evidence.NONE, Evidence::union);
  }
}
