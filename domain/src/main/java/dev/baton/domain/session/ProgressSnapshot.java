package dev.baton.domain.session;

import dev.baton.domain.account.AccountSnapshot;
import dev.baton.domain.account.TaskProgress;
import dev.baton.domain.evaluator.BeatEvaluator;
import dev.baton.domain.evaluator.CompositeEvaluator;
import dev.baton.domain.evaluator.ConfiguredEvaluator;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.evidence.Totals;
import dev.baton.domain.task.CaseId;
import dev.baton.domain.task.Task;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A summary of the stored progress at the last start or save, small enough for a token. With it,
 * heartbeats need no storage access until {@code validUntil}, when the period or the attempt ends
 * or the task closes.
 *
 * @param attempt the number of the user's attempt
 * @param closesTask whether the task closes at {@code validUntil}
 * @param exclusive whether the task is in an exclusive group
 * @param timeToMilestone the additional time that completes a case, an item or a time-based
 *     composite, which only a save can evaluate
 */
public record ProgressSnapshot(
    ConfiguredEvaluator configuredEvaluator,
    int evidenceVersion,
    int attempt,
    Instant validUntil,
    boolean closesTask,
    boolean exclusive,
    Map<String, TrackSummary> tracks,
    Optional<Duration> timeToMilestone,
    Optional<CompletionInfo> completion) {
  /**
   * The number of spans divided among an evaluator's tracks. The time track needs only one, because
   * new time comes after it.
   */
  private static final int MAX_EVALUATOR_SPANS = 8;

  /** A {@code timeToMilestone} that has elapsed. It is negative, because zero encodes none. */
  private static final Duration MILESTONE_DUE = Duration.ofMillis(-1);

  /** When the task was completed in this period, and for how many points. */
  public record CompletionInfo(Instant at, long points, boolean waived) {}

  /**
   * A saved track of {@code total} numbers, all inside {@code outline}. This is enough to bound the
   * total after a save.
   */
  public record TrackSummary(long total, Spans outline) {
    private static final TrackSummary EMPTY = new TrackSummary(0, Spans.NONE);

    private long getLowerBound(Spans pending) {
      return total + pending.minus(outline).total();
    }

    /**
     * Pending numbers inside {@code outline} can add at most the size of the gaps that it covers.
     */
    private long getUpperBound(Spans pending) {
      return Math.min(total + pending.total(), outline.union(pending).total());
    }
  }

  public static ProgressSnapshot of(
      Task task, CaseId caseId, Readings readings, AccountSnapshot account, Instant now) {
    BeatEvaluator evaluator = task.getEvaluatorAs(BeatEvaluator.class);
    TaskProgress progress = account.getProgressAt(task, now);
    // A completed task earns nothing more, so nothing changes for it before its period ends.
    List<Task> composites =
        progress.isDone() ? List.of() : listTimeBasedComposites(task, account, now);
    List<Task> prerequisites =
        progress.isDone()
            ? List.of()
            : task.definition().constraints().prerequisites().stream()
                .flatMap(key -> account.catalog().find(key).stream())
                .toList();
    Stream<Instant> periodEnds =
        Stream.concat(Stream.concat(Stream.of(task), prerequisites.stream()), composites.stream())
            .map(source ->
                account.profile().getCalendar(source).getNextPeriodStart(source.getCadence(), now));
    Stream<Instant> windowBounds =
        Stream.concat(
            progress.isDone() ? Stream.empty() : Stream.of(task.getWindow().closesAt()),
            composites.stream().map(source -> source.getWindow().opensAt()).filter(now::isBefore));
    Stream<Duration> milestones =
        Stream.concat(
            Stream.of(
                    evaluator.timeLeftOn(caseId.value(), progress.evidence()),
                    ItemTimePolicy.findRemainingTime(evaluator, readings, progress.evidence()))
                .flatMap(Optional::stream),
            composites.stream()
                .filter(source -> source.isOpenAt(now))
                .flatMap(
                    source -> streamRemainingTime(source, account.getProgressAt(source, now))));
    Stream<Instant> expiries =
        Stream.concat(
            progress.attempt().findNextRenewal().stream(),
            prerequisites.stream()
                .flatMap(required -> account.findMetUntil(required, now).stream()));
    Instant validUntil =
        Stream.concat(Stream.concat(periodEnds, windowBounds), expiries)
            .min(Instant::compareTo)
            .orElseThrow();
    return new ProgressSnapshot(
        task.definition().configuredEvaluator(),
        task.evidenceVersion(),
        progress.attempt().number(),
        validUntil,
        !task.getWindow().contains(validUntil),
        task.definition().constraints().exclusiveGroup().isPresent(),
        summarizeTracks(evaluator.counted(progress.evidence())),
        milestones.filter(remaining -> remaining.toMillis() > 0).min(Duration::compareTo),
        progress
            .completion()
            .map(source ->
                new CompletionInfo(source.at(), source.points(), source.waiver().isPresent())));
  }

  public static Map<String, TrackSummary> summarizeTracks(Evidence saved) {
    int spansPerTrack = Math.max(1, MAX_EVALUATOR_SPANS / Math.max(1, saved.tracks().size() - 1));
    Map<String, TrackSummary> tracks = new HashMap<>();
    for (String name : saved.tracks().keySet()) {
      Spans spans = saved.track(name);
      tracks.put(
          name,
          new TrackSummary(
              spans.total(), spans.outline(name.equals(Evidence.TIME) ? 1 : spansPerTrack)));
    }
    return tracks;
  }

  /** Returns the enabled composites that time on {@code task} can complete. */
  private static List<Task> listTimeBasedComposites(
      Task task, AccountSnapshot account, Instant now) {
    return account.catalog().getGraph().findAncestors(task, now).stream()
        .filter(Task::isEnabled)
        .filter(source ->
            source.getEvaluatorAs(CompositeEvaluator.class).timeLeft(Evidence.NONE).isPresent())
        .toList();
  }

  private static Stream<Duration> streamRemainingTime(Task total, TaskProgress progress) {
    return progress.isDone()
        ? Stream.empty()
        : total.getEvaluatorAs(CompositeEvaluator.class).timeLeft(progress.evidence()).stream();
  }

  /** Returns a copy that requires a save, which computes the next milestone. */
  ProgressSnapshot withMilestoneDue() {
    return new ProgressSnapshot(
        configuredEvaluator,
        evidenceVersion,
        attempt,
        validUntil,
        closesTask,
        exclusive,
        tracks,
        Optional.of(MILESTONE_DUE),
        completion);
  }

  /** Returns true if {@code instant} is inside the outline of the saved time. */
  boolean mayContain(Instant instant) {
    return tracks.getOrDefault(Evidence.TIME, TrackSummary.EMPTY).outline.contains(instant);
  }

  BeatEvaluator getEvaluator() {
    return (BeatEvaluator) configuredEvaluator.evaluator();
  }

  /** Returns a lower bound of the totals after {@code pending} is saved. */
  Totals getLowerBound(Evidence pending) {
    return name -> tracks.getOrDefault(name, TrackSummary.EMPTY).getLowerBound(pending.track(name));
  }

  /**
   * Returns an upper bound of the totals after {@code pending} is saved, if no other session has
   * saved since.
   */
  Totals getUpperBound(Evidence pending) {
    return name -> tracks.getOrDefault(name, TrackSummary.EMPTY).getUpperBound(pending.track(name));
  }
}
