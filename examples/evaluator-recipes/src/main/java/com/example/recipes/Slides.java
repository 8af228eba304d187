package com.example.recipes;

import dev.baton.domain.Invalid;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.ItemTimeEvaluator;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evaluator.Setting;
import dev.baton.domain.evaluator.Settings;
import dev.baton.domain.evidence.Totals;
import java.time.Duration;
import java.util.Optional;

/**
 * Completes when {@code requiredCount} of the slides have each been shown for {@code requiredTime}.
 */
public record Slides(long slideCount, long requiredCount, Duration requiredTime)
    implements ItemTimeEvaluator {
  private static final Setting<Long> SLIDE_COUNT =
      Setting.whole("slide_count", "The number of slides", 1, MAX_ITEM);
  private static final Setting<Long> REQUIRED_COUNT =
      Setting.whole("need_count", "How many are needed, if not all", 1, MAX_ITEM).optional();
  private static final Setting<Long> REQUIRED_SECONDS =
      Setting.whole("need_seconds", "The time on each slide", 1, 3600);

  public static final EvaluatorType TYPE =
      EvaluatorType.ofBeats(
          "slides",
          "Stay on each slide for a time",
          Slides::from,
          SLIDE_COUNT,
          REQUIRED_COUNT,
          REQUIRED_SECONDS);

  private static Slides from(Settings settings) {
    long slideCount = settings.get(SLIDE_COUNT);
    long requiredCount = settings.find(REQUIRED_COUNT).orElse(slideCount);
    if (requiredCount > slideCount) {
      throw new Invalid("need_count", "must not exceed slide_count (" + slideCount + ").");
    }
    return new Slides(
        slideCount, requiredCount, Duration.ofSeconds(settings.get(REQUIRED_SECONDS)));
  }

  @Override
  public String itemReading() {
    return "slide";
  }

  /** Slides are numbered from 1. */
  @Override
  public Optional<Duration> findRequiredTime(int slide) {
    return slide >= 1 && slide <= slideCount ? Optional.of(requiredTime) : Optional.empty();
  }

  @Override
  public Progress progress(Totals totals) {
    return new Progress(totals.of(COMPLETED_ITEMS), requiredCount, "slides");
  }
}
