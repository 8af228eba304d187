package com.example.recipes;

import dev.baton.domain.evaluator.BeatEvaluator;
import dev.baton.domain.evaluator.Interval;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.evidence.Evidence;
import java.time.Instant;

/** Replays heartbeats to an evaluator. */
final class Heartbeats {
  private Heartbeats() {}

  /** Returns the evidence for the {@code readings} of a start and of heartbeats 5 s apart. */
  static Evidence observeAll(BeatEvaluator evaluator, Readings... readings) {
    Evidence evidence = Evidence.NONE;
    for (int index = 1; index < readings.length; index++) {
      Instant to = Instant.ofEpochSecond(5L * index);
      Readings before = readings[index - 1].only(evaluator.remembered());
      evidence =
          evaluator.merge(
              evidence,
              evaluator.observe(new Interval(to.minusSeconds(5), to, before, readings[index])));
    }
    return evidence;
  }
}
