package dev.baton.kit;

import dev.baton.domain.evaluator.BeatEvaluator;
import dev.baton.domain.evaluator.Evaluator;
import dev.baton.domain.evaluator.Interval;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.session.ItemTimePolicy;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The readings of a session's start and of each later heartbeat. Each heartbeat is saved under its
 * own case.
 */
record HeartbeatSamples(List<Readings> readings) implements Samples {
  private static final int INTERVAL_MS = 5000;

  /** The shortest interval of a browser client whose page calls {@code sendReadings()}. */
  private static final int SHORT_INTERVAL_MS = 250;

  @Override
  public List<Evidence> observeAll(Evaluator evaluator) {
    return IntStream.range(1, readings.size())
        .mapToObj(index -> observeHeartbeat((BeatEvaluator) evaluator, index, INTERVAL_MS))
        .toList();
  }

  @Override
  public List<Evidence> observeVariants(Evaluator evaluator, Object settingValue) {
    BeatEvaluator beatEvaluator = (BeatEvaluator) evaluator;
    Instant to = EvaluatorKit.START.plusMillis(INTERVAL_MS);
    return IntStream.range(1, Math.min(readings.size(), ReadingVariants.MAX_SAMPLES))
        .boxed()
        .flatMap(index ->
            ReadingVariants.streamVariants(readings.get(index), readings, settingValue)
                .flatMap(after ->
                    Stream.of(readings.get(index - 1), after)
                        .map(before -> before.only(beatEvaluator.remembered()))
                        .map(before -> new Interval(EvaluatorKit.START, to, before, after))))
        .map(interval -> observeInterval(beatEvaluator, interval, "case"))
        .toList();
  }

  /** Verifies that additional heartbeats with unchanged readings do not lower the progress. */
  void verifyRateIndependence(BeatEvaluator evaluator) {
    Progress expected = computeProgress(evaluator, INTERVAL_MS);
    Progress actual = computeProgress(evaluator, SHORT_INTERVAL_MS);
    Invariant.HEARTBEAT_RATE_INDEPENDENCE.require(
        actual.current() >= expected.current(), expected, INTERVAL_MS, actual, SHORT_INTERVAL_MS);
  }

  private Progress computeProgress(BeatEvaluator evaluator, int intervalMs) {
    return evaluator.progress(
        IntStream.range(1, readings.size())
            .mapToObj(index -> observeHeartbeat(evaluator, index, intervalMs))
            .reduce(Evidence.NONE, evaluator::merge));
  }

  /**
   * Returns the evidence for the time before the heartbeat at {@code index}. If the remembered
   * readings do not change during that time, it is observed in intervals of {@code intervalMs}.
   */
  private Evidence observeHeartbeat(BeatEvaluator evaluator, int index, int intervalMs) {
    Readings before = readings.get(index - 1).only(evaluator.remembered());
    Readings after = readings.get(index);
    long stepMs = before.equals(after.only(evaluator.remembered())) ? intervalMs : INTERVAL_MS;
    Evidence evidence = Evidence.NONE;
    for (long offsetMs = 0; offsetMs < INTERVAL_MS; offsetMs += stepMs) {
      Instant from = EvaluatorKit.START.plusMillis((index - 1L) * INTERVAL_MS + offsetMs);
      Interval interval = new Interval(from, from.plusMillis(stepMs), before, after);
      evidence = evidence.union(observeInterval(evaluator, interval, "case-" + index));
    }
    return evidence;
  }

  private static Evidence observeInterval(
      BeatEvaluator evaluator, Interval interval, String caseId) {
    Spans time = Spans.between(interval.from(), interval.to());
    return evaluator
        .observe(interval)
        .union(ItemTimePolicy.observeItemTime(evaluator, interval))
        .union(evaluator.observeSaved(caseId, time))
        .with(Evidence.TIME, time);
  }
}
