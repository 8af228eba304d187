package com.example.recipes;

import dev.baton.domain.evaluator.CheckInEvaluator;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Limits;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evaluator.Setting;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import java.time.Duration;
import java.time.LocalDate;

/** Completes when the user has checked in on {@code requiredDays} different days. */
public record CheckInDays(long requiredDays) implements CheckInEvaluator {
  private static final Setting<Long> REQUIRED_DAYS =
      Setting.whole("need_days", "How many different days", 1, 366);

  public static final EvaluatorType TYPE =
      EvaluatorType.of(
          "check-in-days",
          "Check in on several days",
          settings -> new CheckInDays(settings.get(REQUIRED_DAYS)),
          REQUIRED_DAYS);

  private static final String DAYS_TRACK = "days";

  @Override
  public Evidence observe(LocalDate day) {
    return Evidence.of(DAYS_TRACK, Spans.at(day.toEpochDay()));
  }

  @Override
  public Progress progress(Evidence evidence) {
    return new Progress(evidence.track(DAYS_TRACK).total(), requiredDays, "days");
  }

  @Override
  public void checkTask(Limits limits) {
    limits.requireRoomFor(Duration.ofDays(requiredDays), REQUIRED_DAYS);
  }
}
