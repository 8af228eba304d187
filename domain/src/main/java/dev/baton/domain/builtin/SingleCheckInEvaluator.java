package dev.baton.domain.builtin;

import dev.baton.domain.evaluator.CheckInEvaluator;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import java.time.LocalDate;

/** Completes when the user checks in. */
public record SingleCheckInEvaluator() implements CheckInEvaluator {
  public static final EvaluatorType TYPE =
      EvaluatorType.of("checkin", "Check in", settings -> new SingleCheckInEvaluator());

  private static final String PRESENT_TRACK = "present";

  @Override
  public Evidence observe(LocalDate day) {
    return Evidence.of(PRESENT_TRACK, Spans.at(0));
  }

  @Override
  public Progress progress(Evidence evidence) {
    return new Progress(evidence.track(PRESENT_TRACK).total(), 1, "check-ins");
  }
}
