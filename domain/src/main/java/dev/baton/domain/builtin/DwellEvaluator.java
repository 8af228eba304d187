package dev.baton.domain.builtin;

import dev.baton.domain.evaluator.BeatEvaluator;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Interval;
import dev.baton.domain.evaluator.Limits;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evaluator.Setting;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Totals;
import java.time.Duration;
import java.util.Optional;

/** Completes when the credited time reaches {@code requiredTime}. */
public record DwellEvaluator(Duration requiredTime) implements BeatEvaluator {
  private static final Setting<Long> REQUIRED_SECONDS =
      Setting.whole("need_seconds", "How long the user must stay", 1, 31_536_000);

  public static final EvaluatorType TYPE =
      EvaluatorType.ofBeats(
          "dwell",
          "Stay on a page for a time",
          settings -> new DwellEvaluator(Duration.ofSeconds(settings.get(REQUIRED_SECONDS))),
          REQUIRED_SECONDS);

  @Override
  public Evidence observe(Interval interval) {
    return Evidence.NONE;
  }

  @Override
  public Progress progress(Totals totals) {
    return new Progress(totals.time().toMillis(), requiredTime.toMillis(), "ms");
  }

  @Override
  public Optional<Duration> timeLeft(Totals totals) {
    return Optional.of(requiredTime.minus(totals.time()));
  }

  @Override
  public Optional<Duration> mostTime() {
    return Optional.of(requiredTime);
  }

  @Override
  public void checkTask(Limits limits) {
    limits.requireRoomFor(requiredTime, REQUIRED_SECONDS);
  }

  /**
   * Reports at least {@code requiredTime}, so that a client that polls until it has enough time
   * terminates.
   */
  @Override
  public Totals whenDone(Totals totals) {
    return track -> Math.max(totals.of(track), requiredTime.toMillis());
  }
}
