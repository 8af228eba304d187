package com.example.recipes;

import dev.baton.domain.evaluator.BeatEvaluator;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Interval;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evaluator.Setting;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.evidence.Totals;

/** Completes when each page from 1 to {@code pageCount} has been reported. */
public record Pages(long pageCount) implements BeatEvaluator {
  private static final Setting<Long> PAGE_COUNT =
      Setting.whole("page_count", "The number of pages", 1, 10_000);

  public static final EvaluatorType TYPE =
      EvaluatorType.ofBeats(
          "pages", "Open every page", settings -> new Pages(settings.get(PAGE_COUNT)), PAGE_COUNT);

  private static final String OPENED_TRACK = "opened";

  @Override
  public Evidence observe(Interval interval) {
    long page = (long) interval.after().get("page").orElse(0);
    return counted(Evidence.of(OPENED_TRACK, Spans.at(page)));
  }

  /**
   * Drops the pages beyond {@code pageCount}, which an edit may have lowered since they were saved.
   */
  @Override
  public Evidence counted(Evidence saved) {
    return saved.with(
        OPENED_TRACK, saved.track(OPENED_TRACK).intersection(Spans.of(1, pageCount + 1)));
  }

  @Override
  public Progress progress(Totals totals) {
    return new Progress(totals.of(OPENED_TRACK), pageCount, "pages");
  }
}
