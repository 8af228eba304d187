package com.example.recipes;

import dev.baton.domain.evaluator.BeatEvaluator;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Interval;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evaluator.Setting;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.evidence.Totals;
import java.time.Duration;
import java.util.List;

/** Completes after {@code requiredTime} during which the reading {@code fullscreen} was 1. */
public record Fullscreen(Duration requiredTime) implements BeatEvaluator {
  private static final Setting<Long> REQUIRED_SECONDS =
      Setting.whole("need_seconds", "The time in full screen", 1, 3600);

  public static final EvaluatorType TYPE =
      EvaluatorType.ofBeats(
          "fullscreen",
          "Stay in full screen",
          settings -> new Fullscreen(Duration.ofSeconds(settings.get(REQUIRED_SECONDS))),
          REQUIRED_SECONDS);

  private static final String STATE_READING = "fullscreen";
  private static final String ACTIVE_TRACK = "active";

  @Override
  public List<String> remembered() {
    return List.of(STATE_READING);
  }

  /** The page sends its readings when the state changes, so the interval has the earlier state. */
  @Override
  public Evidence observe(Interval interval) {
    return interval.before().get(STATE_READING).orElse(0) == 1
        ? Evidence.of(ACTIVE_TRACK, Spans.between(interval.from(), interval.to()))
        : Evidence.NONE;
  }

  @Override
  public Progress progress(Totals totals) {
    return new Progress(totals.of(ACTIVE_TRACK), requiredTime.toMillis(), "ms");
  }
}
