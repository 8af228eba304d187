package dev.baton.domain.account;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import dev.baton.domain.evaluator.CompositeEvaluator;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.presence.PresenceCheck;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.task.TaskPeriod;
import dev.baton.domain.time.TimeWindow;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The progress of a composite's members within one of its periods. */
final class MemberProgress {
  private final CompositeEvaluator evaluator;
  private final Spans period;
  private final List<TaskProgress> descendantProgress;
  private final Spans time;

  /** The imported completions of the descendants. */
  private final List<Completion> imports;

  /** The first completion of each direct member, in the order in which they were earned. */
  private final List<Completion> completions;

  /**
   * Caches the evaluator's evidence by completion count, because the binary search requests it
   * repeatedly.
   */
  private final Map<Integer, Evidence> evidenceByCount = new HashMap<>();

  private MemberProgress(
      AccountSnapshot account,
      Task composite,
      TaskProgress attempt,
      Instant end,
      Instant now,
      Predicate<Completion> isAvailable) {
    TaskPeriod taskPeriod = attempt.taskPeriod();
    evaluator = composite.getEvaluatorAs(CompositeEvaluator.class);
    period =
        account
            .getOpenTime(composite, taskPeriod)
            .intersection(Spans.between(attempt.attempt().startedAt(), end));
    descendantProgress =
        account
            .listDescendantProgress(
                evaluator.members(), account.getPeriodEnd(composite, taskPeriod))
            .stream()
            .flatMap(TaskProgress::streamUnrevokedAttempts)
            .toList();
    time =
        Spans.unionOf(descendantProgress.stream().map(TaskProgress::getConfirmedTime).toList())
            .intersection(period);
    List<Completion> earned =
        descendantProgress.stream()
            .flatMap(progress -> progress.completion().stream())
            .filter(
                completion -> period.contains(completion.earnedAt()) && completion.countsIn(period))
            .filter(isAvailable)
            .sorted(comparing(Completion::earnedAt))
            .toList();
    imports = earned.stream().filter(completion -> completion.imported().isPresent()).toList();
    completions = selectValidTogether(evaluator, earned, now);
  }

  /**
   * Returns the first completion of each direct member, among those that were valid at one instant:
   * before the first expiry by which they reached the target, or else {@code now}.
   */
  private static List<Completion> selectValidTogether(
      CompositeEvaluator evaluator, List<Completion> earned, Instant now) {
    Function<Predicate<Completion>, List<Completion>> selectFirst =
        isValid -> {
          Set<String> uncounted = new HashSet<>(evaluator.members());
          return earned.stream()
              .filter(isValid)
              .filter(completion -> uncounted.remove(completion.taskPeriod().task().key().value()))
              .toList();
        };
    return earned.stream()
        .flatMap(completion -> completion.validUntil().stream())
        .filter(expiry -> !expiry.isAfter(now))
        .sorted()
        .distinct()
        .map(expiry ->
            selectFirst.apply(completion ->
                completion.earnedAt().isBefore(expiry)
                    && completion.isValidAt(expiry.minusMillis(1))))
        .filter(valid -> evaluator.progress(evaluator.observe(getKeys(valid))).reached())
        .findFirst()
        .orElseGet(() -> selectFirst.apply(completion -> completion.isValidAt(now)));
  }

  /** Returns the progress of those members that happen to be loaded. */
  static MemberProgress ofLoaded(
      AccountSnapshot account, Task composite, TaskProgress attempt, Instant now) {
    return ofAttempt(account, composite, attempt, TimeWindow.NEVER, now);
  }

  /** Like {@link #ofLoaded}, for an attempt that ended at {@code end}. */
  static MemberProgress ofAttempt(
      AccountSnapshot account, Task composite, TaskProgress attempt, Instant end, Instant now) {
    return new MemberProgress(account, composite, attempt, end, now, _ -> true);
  }

  /** Returns the progress of all members, or throws {@link MembersNotLoadedException}. */
  static MemberProgress of(
      AccountSnapshot account, Task composite, TaskProgress attempt, Instant now) {
    if (account.fetchPlan().partialComposites().contains(composite.id())) {
      throw new MembersNotLoadedException(composite.id());
    }
    List<TaskProgress> otherPaidPeriods =
        account
            .streamProgress(Set.of(composite.id()))
            .filter(other ->
                !other.taskPeriod().equals(attempt.taskPeriod())
                    && other.isDone()
                    && !other.isWaived())
            .toList();
    return new MemberProgress(
        account,
        composite,
        attempt,
        TimeWindow.NEVER,
        now,
        completion ->
            otherPaidPeriods.stream()
                .noneMatch(awardedProgress ->
                    wasAwardedFor(account, composite, awardedProgress, completion, now)));
  }

  /**
   * Returns true if {@code awardedProgress} counted {@code completion} before its {@code earnedAt}
   * changed, and needs it to reach the target. This prevents a second award for one completion.
   */
  private static boolean wasAwardedFor(
      AccountSnapshot account,
      Task composite,
      TaskProgress awardedProgress,
      Completion completion,
      Instant now) {
    Task member = account.catalog().getTask(completion.taskPeriod().task());
    if (!member
        .getPeriodOn(awardedProgress.taskPeriod().periodStart())
        .equals(completion.taskPeriod())) {
      return false;
    }
    Task taskAtCompletion =
        awardedProgress.applyCompletionSettings(
            account.getTaskFor(
                account.catalog().getTask(composite.id()), awardedProgress.taskPeriod()));
    Evidence memberEvidence =
        taskAtCompletion
            .getEvaluatorAs(CompositeEvaluator.class)
            .observe(Set.of(member.getKey().value()));
    return !memberEvidence.isEmpty()
        && awardedProgress.evidence().union(memberEvidence).equals(awardedProgress.evidence())
        && !taskAtCompletion
            .getEvaluator()
            .progress(
                ofLoaded(account, taskAtCompletion, awardedProgress, now)
                    .getEvidence(awardedProgress.evidence().time()))
            .reached();
  }

  /**
   * Returns the composite's evidence. It keeps {@code savedTime}, as a member can have restarted.
   */
  Evidence getEvidence(Spans savedTime) {
    return observe(completions.size())
        .with(Evidence.TIME, time.union(savedTime.intersection(period)))
        .with(CompositeEvaluator.IMPORTED_TIME, getImportedTrack(TimeWindow.NEVER));
  }

  /** Returns the timeline of {@code allTime} and of the members' completions. */
  Timeline toTimeline(Spans allTime) {
    Spans completionInstants =
        Spans.unionOf(
            Stream.concat(completions.stream(), imports.stream())
                .map(completion -> Spans.at(completion.earnedAt().toEpochMilli()))
                .toList());
    return new Timeline(
        allTime.union(completionInstants),
        instant ->
            observe(listEarnedBy(instant).size())
                .with(Evidence.TIME, allTime.dropAfter(instant))
                .with(CompositeEvaluator.IMPORTED_TIME, getImportedTrack(instant)));
  }

  Spans getTime() {
    return time;
  }

  List<PresenceCheck> listChecks() {
    return descendantProgress.stream()
        .flatMap(progress -> progress.presenceHistory().listAsked().stream())
        .filter(check -> period.contains(check.askedAt()))
        .toList();
  }

  /**
   * Returns the waived tasks that had contributed by {@code earnedAt}, or an empty list if the
   * evaluator uses only time.
   */
  List<TaskKey> listWaivedTasks(Instant earnedAt) {
    if (observe(completions.size()).isEmpty()) {
      return List.of();
    }
    return listEarnedBy(earnedAt).stream()
        .flatMap(completion ->
            completion.waiver().isPresent()
                ? Stream.of(completion.taskPeriod().task().key())
                : completion.summary().waivedTasks().orElse(List.of()).stream())
        .distinct()
        .sorted(comparing(TaskKey::value))
        .toList();
  }

  Duration getImportedTime() {
    return Duration.ofMillis(getImportedTrack(TimeWindow.NEVER).total());
  }

  /**
   * Returns the number of imported tasks, at any depth, that had contributed by {@code earnedAt}.
   */
  int countImportedTasks(Instant earnedAt) {
    return listEarnedBy(earnedAt).stream()
        .mapToInt(completion ->
            Math.max(
                completion.summary().importedCount(), completion.imported().isPresent() ? 1 : 0))
        .sum();
  }

  /** Returns the source of the latest import, if nothing but imports has contributed. */
  Optional<String> findSoleImportSource() {
    return imports.isEmpty()
            || !time.isEmpty()
            || !completions.stream().allMatch(completion -> completion.imported().isPresent())
        ? Optional.empty()
        : imports.getLast().imported().map(Import::source);
  }

  /**
   * Gives each import that was earned by {@code instant} a span of its length, at a position that
   * its identity determines.
   */
  private Spans getImportedTrack(Instant instant) {
    return Spans.unionOf(
        imports.stream()
            .filter(completion -> !completion.earnedAt().isAfter(instant))
            .map(completion -> {
              long start =
                  Spans.named(
                          completion.taskPeriod().task().key().value()
                              + " "
                              + completion.earnedAt())
                      .edges()[0];
              return Spans.of(start, start + completion.imported().orElseThrow().time().toMillis());
            })
            .toList());
  }

  private static Set<String> getKeys(List<Completion> completions) {
    return completions.stream()
        .map(completion -> completion.taskPeriod().task().key().value())
        .collect(toSet());
  }

  private List<Completion> listEarnedBy(Instant instant) {
    return completions.stream()
        .takeWhile(completion -> !completion.earnedAt().isAfter(instant))
        .toList();
  }

  private Evidence observe(int completionCount) {
    return evidenceByCount.computeIfAbsent(
        completionCount, _ -> evaluator.observe(getKeys(completions.subList(0, completionCount))));
  }
}
