package dev.baton.domain.builtin;

import dev.baton.domain.evaluator.EvaluatorPlugin;
import dev.baton.domain.evaluator.EvaluatorType;
import java.util.List;

/** Registers the built-in evaluators. */
public final class BuiltInEvaluatorPlugin implements EvaluatorPlugin {
  @Override
  public List<EvaluatorType> types() {
    return List.of(
        DwellEvaluator.TYPE,
        CoverageEvaluator.TYPE,
        SingleCheckInEvaluator.TYPE,
        CountEvaluator.TYPE,
        StreakEvaluator.TYPE,
        AllOfEvaluator.TYPE,
        TotalTimeEvaluator.TYPE,
        VisitsEvaluator.TYPE);
  }
}
