package com.example.scroll;

import dev.baton.domain.evaluator.BeatEvaluator;
import dev.baton.domain.evaluator.EvaluatorPlugin;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Interval;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evaluator.Setting;
import dev.baton.domain.evaluator.Settings;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.evidence.Totals;
import java.time.Duration;
import java.util.List;

/** Completes when the scroll depth and the credited time both reach their targets. */
public record Scroll(long needPercent, Duration needTime) implements BeatEvaluator {
  private static final Setting<Long> NEED_PERCENT =
      Setting.whole("need_percent", "How far down the page", 1, 100).orElse(90L);
  private static final Setting<Long> NEED_SECONDS =
      Setting.whole("need_seconds", "How long to stay", 1, 3600).orElse(20L);

  public static final EvaluatorType TYPE =
      EvaluatorType.ofBeats(
          "scroll", "Scroll down a page and stay", Scroll::from, NEED_PERCENT, NEED_SECONDS);

  private static final String SEEN = "seen";

  /** The service provider that Baton loads from the jar. */
  public static final class Plugin implements EvaluatorPlugin {
    @Override
    public List<EvaluatorType> types() {
      return List.of(TYPE);
    }
  }

  private static Scroll from(Settings settings) {
    return new Scroll(settings.get(NEED_PERCENT), Duration.ofSeconds(settings.get(NEED_SECONDS)));
  }

  /** Each span starts at 0, so the total of their union is the maximum scroll depth. */
  @Override
  public Evidence observe(Interval interval) {
    double percent = interval.after().get("scroll_percent").orElse(0);
    return Evidence.of(SEEN, Spans.of(0, (long) Math.min(percent, 100)));
  }

  /** Both targets are required, so the progress is the lower of the two percentages. */
  @Override
  public Progress progress(Totals totals) {
    long depth = 100 * totals.of(SEEN) / needPercent;
    long time = 100 * totals.time().toMillis() / needTime.toMillis();
    return new Progress(Math.min(100, Math.min(depth, time)), 100, "percent");
  }
}
