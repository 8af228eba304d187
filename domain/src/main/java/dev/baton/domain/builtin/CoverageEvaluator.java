package dev.baton.domain.builtin;

import dev.baton.domain.Invalid;
import dev.baton.domain.evaluator.BeatEvaluator;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Interval;
import dev.baton.domain.evaluator.Limits;
import dev.baton.domain.evaluator.Parts;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evaluator.Setting;
import dev.baton.domain.evaluator.Settings;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.evidence.Totals;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Completes when enough of a video or recording has been played. The client reports its playback
 * position, and the server's clock limits how much of it is credited.
 */
public record CoverageEvaluator(long durationMs, long requiredMs, double maxRate, Duration maxGap)
    implements BeatEvaluator {
  private static final Setting<Double> DURATION_SECONDS =
      Setting.decimal("duration_seconds", "The length of the recording", 1, 86_400);
  private static final Setting<Long> REQUIRED_PERCENT =
      Setting.whole("need_percent", "The share that must be played", 1, 100).orElse(95L);
  private static final Setting<Double> MAX_RATE =
      Setting.decimal("max_rate", "The fastest playback that counts", 1, 16).orElse(2.0);

  public static final EvaluatorType TYPE =
      EvaluatorType.ofBeats(
          "coverage",
          "Play a share of one video or recording",
          CoverageEvaluator::from,
          DURATION_SECONDS,
          REQUIRED_PERCENT,
          MAX_RATE);

  private static final String POSITION_READING = "position_ms";
  private static final String PLAYED_TRACK = "played";

  private static final Duration MIN_HEARTBEAT_DELAY = Duration.ofSeconds(1);

  private static CoverageEvaluator from(Settings settings) {
    long durationMs = Math.round(settings.get(DURATION_SECONDS) * 1000);
    return new CoverageEvaluator(
        durationMs,
        durationMs * settings.get(REQUIRED_PERCENT) / 100,
        settings.get(MAX_RATE),
        Duration.ofMillis(settings.get(EvaluatorType.MAX_GAP_MS)));
  }

  @Override
  public List<String> remembered() {
    return List.of(POSITION_READING);
  }

  @Override
  public Evidence observe(Interval interval) {
    OptionalDouble before = interval.before().get(POSITION_READING);
    OptionalDouble after = interval.after().get(POSITION_READING);
    if (before.isEmpty() || after.isEmpty()) {
      return Evidence.NONE;
    }
    long from = Math.round(before.getAsDouble());
    long to = Math.round(after.getAsDouble());
    // A delayed previous heartbeat shortens this interval, so allow for one extra maxGap.
    boolean isSeek = to - from > getMaxPlayableMs(interval.length().plus(maxGap));
    return isSeek
        ? Evidence.NONE
        : Evidence.of(PLAYED_TRACK, Spans.of(from, Math.min(to, durationMs)));
  }

  /**
   * Drops ranges beyond {@code durationMs}, which an edit may have reduced since they were saved.
   */
  @Override
  public Evidence counted(Evidence saved) {
    return saved.with(
        PLAYED_TRACK, saved.track(PLAYED_TRACK).intersection(Spans.of(0, durationMs)));
  }

  /**
   * Caps progress by the credited time, which neither concurrent sessions nor jitter can increase.
   */
  @Override
  public Progress progress(Totals totals) {
    return new Progress(
        Math.min(totals.of(PLAYED_TRACK), getMaxPlayableMs(totals.time())), requiredMs, "ms");
  }

  /**
   * Returns at least {@code MIN_HEARTBEAT_DELAY}, because a user near the target may be replaying a
   * range that adds no progress.
   */
  @Override
  public Optional<Duration> timeLeft(Totals totals) {
    return Optional.of(
        Duration.ofMillis(
            Math.max(requiredMs - progress(totals).current(), MIN_HEARTBEAT_DELAY.toMillis())));
  }

  @Override
  public Optional<Parts> parts(Evidence evidence) {
    return Optional.of(new Parts(durationMs, counted(evidence).track(PLAYED_TRACK)));
  }

  @Override
  public void checkTask(Limits limits) {
    if (limits.caseCount() != 1) {
      throw new Invalid("cases", "must list exactly one case for coverage: the recording.");
    }
    limits.requireRoomFor(Duration.ofMillis((long) (requiredMs / maxRate)), DURATION_SECONDS);
  }

  private long getMaxPlayableMs(Duration time) {
    return (long) (time.toMillis() * maxRate);
  }
}
