package com.example.recipes;

import dev.baton.domain.evaluator.CompletionEvaluator;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evaluator.Setting;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import java.time.LocalDate;

/** Completes when a daily task has been completed on {@code requiredDays} days, in a row or not. */
public record CompletedDays(String followedTask, long requiredDays) implements CompletionEvaluator {
  private static final Setting<Long> REQUIRED_DAYS =
      Setting.whole("need_days", "How many different days", 1, 366);

  public static final EvaluatorType TYPE =
      EvaluatorType.of(
          "completed-days",
          "Complete a daily task on several days",
          settings -> new CompletedDays(settings.get(OF), settings.get(REQUIRED_DAYS)),
          OF,
          REQUIRED_DAYS);

  private static final String DAYS_TRACK = "days";

  @Override
  public Evidence observe(LocalDate day, LocalDate dayBefore) {
    return Evidence.of(DAYS_TRACK, Spans.at(day.toEpochDay()));
  }

  @Override
  public Progress progress(Evidence evidence) {
    return new Progress(evidence.track(DAYS_TRACK).total(), requiredDays, "days");
  }
}
