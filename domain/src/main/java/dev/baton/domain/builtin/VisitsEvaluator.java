package dev.baton.domain.builtin;

import dev.baton.domain.Invalid;
import dev.baton.domain.evaluator.BeatEvaluator;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Interval;
import dev.baton.domain.evaluator.Limits;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evaluator.Setting;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.evidence.Totals;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Completes when {@code requiredCount} distinct cases each have {@code requiredTime}, over any
 * number of sessions.
 */
public record VisitsEvaluator(long requiredCount, Duration requiredTime) implements BeatEvaluator {
  private static final Setting<Long> REQUIRED_COUNT =
      Setting.whole("need_count", "How many different cases", 1, 1000);
  private static final Setting<Long> REQUIRED_SECONDS =
      Setting.whole("need_seconds", "How long on each", 1, 86_400);

  public static final EvaluatorType TYPE =
      EvaluatorType.ofBeats(
          "visits",
          "Stay on several different pages, each for a time",
          settings ->
              new VisitsEvaluator(
                  settings.get(REQUIRED_COUNT), Duration.ofSeconds(settings.get(REQUIRED_SECONDS))),
          REQUIRED_COUNT,
          REQUIRED_SECONDS);

  private static final String VISITED_TRACK = "visited";

  /** Clients choose the case ids, so above this limit the cases with the least time are evicted. */
  private static final int MAX_CASES = 2000;

  @Override
  public Evidence observe(Interval interval) {
    return Evidence.NONE;
  }

  /** Stores one track for each case. */
  @Override
  public Evidence observeSaved(String caseId, Spans time) {
    return Evidence.of(caseId, time);
  }

  /**
   * Reduces the case tracks to the number of cases with enough time, which is all that a token
   * contains.
   */
  @Override
  public Evidence counted(Evidence saved) {
    long visitedCount =
        streamCaseIds(saved)
            .filter(caseId -> saved.track(caseId).total() >= requiredTime.toMillis())
            .count();
    return Evidence.of(VISITED_TRACK, Spans.of(0, visitedCount)).with(Evidence.TIME, saved.time());
  }

  @Override
  public Progress progress(Totals totals) {
    return new Progress(totals.of(VISITED_TRACK), requiredCount, "cases");
  }

  @Override
  public Optional<Duration> timeLeftOn(String caseId, Evidence saved) {
    return Optional.of(requiredTime.minusMillis(saved.track(caseId).total()));
  }

  @Override
  public Evidence merge(Evidence one, Evidence other) {
    Evidence merged = one.union(other);
    return streamCaseIds(merged)
        .sorted(
            Comparator.<String>comparingLong(caseId -> -merged.track(caseId).total())
                .thenComparing(caseId -> caseId))
        .skip(MAX_CASES)
        .reduce(merged, (kept, caseId) -> kept.with(caseId, Spans.NONE), Evidence::union);
  }

  @Override
  public void checkTask(Limits limits) {
    if (limits.caseCount() > 0 && limits.caseCount() < requiredCount) {
      throw new Invalid(
          REQUIRED_COUNT.name(), "must not exceed the " + limits.caseCount() + " listed cases.");
    }
    limits.requireRoomFor(requiredTime.multipliedBy(requiredCount), REQUIRED_SECONDS);
  }

  private static Stream<String> streamCaseIds(Evidence saved) {
    return saved.tracks().keySet().stream().filter(track -> !track.equals(Evidence.TIME));
  }
}
