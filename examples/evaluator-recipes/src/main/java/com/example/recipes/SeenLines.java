package com.example.recipes;

import dev.baton.domain.evaluator.BeatEvaluator;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Interval;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evaluator.Setting;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.evidence.Totals;

/** Completes when {@code requiredCount} different lines of a document have been in the viewport. */
public record SeenLines(long requiredCount) implements BeatEvaluator {
  private static final Setting<Long> REQUIRED_COUNT =
      Setting.whole("need_count", "How many different lines", 1, 10_000);

  public static final EvaluatorType TYPE =
      EvaluatorType.ofBeats(
          "seen-lines",
          "See lines of a document",
          settings -> new SeenLines(settings.get(REQUIRED_COUNT)),
          REQUIRED_COUNT);

  private static final String SEEN_TRACK = "seen";

  /** Both {@code first_line} and {@code last_line} are inclusive. */
  @Override
  public Evidence observe(Interval interval) {
    long firstLine = (long) interval.after().get("first_line").orElse(0);
    long lastLine = (long) interval.after().get("last_line").orElse(-1);
    return Evidence.of(SEEN_TRACK, Spans.of(firstLine, lastLine + 1));
  }

  @Override
  public Progress progress(Totals totals) {
    return new Progress(totals.of(SEEN_TRACK), requiredCount, "lines");
  }
}
