package dev.baton.domain.account;

import static java.util.Objects.requireNonNull;

import dev.baton.domain.points.LedgerEntry;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskPeriod;
import dev.baton.domain.time.TimeWindow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Revokes one completion, and then those of the composites and streaks that depended on it. */
final class RevocationCascade {
  private final Account account;
  private final RevocationRequest request;
  private final AwardFinder awardFinder;
  private final Instant now;
  private final Set<Long> reversedEntryNumbers = new HashSet<>();

  RevocationCascade(
      Account account, RevocationRequest request, AwardFinder awardFinder, Instant now) {
    this.account = account;
    this.request = request;
    this.awardFinder = awardFinder;
    this.now = now;
  }

  RevocationResult run(ProgressPropagator propagator) {
    AccountSnapshot before = account.getSnapshot().asOf(now);
    Completion selected = request.selectCompletion(before);
    if (selected.revocation().isEmpty()) {
      Task task = account.getCatalog().getTask(request.task());
      revokeSelected(before.getTaskFor(task, selected.taskPeriod()), selected);
      propagator.schedule(selected.taskPeriod(), Function.identity());
      for (Task dependant : account.getCatalog().getGraph().findDerivedDependants(task)) {
        for (TaskProgress progress : before.streamProgress(Set.of(dependant.id())).toList()) {
          TaskProgress updated =
              updateDependant(
                  before.getTaskFor(dependant, progress.taskPeriod()),
                  progress,
                  new RevocationImpact(before, account.getSnapshot(), now));
          if (!updated.equals(progress)) {
            account.replaceProgress(updated);
            propagator.schedule(updated.taskPeriod(), Function.identity());
          }
        }
      }
      propagator.run();
    }
    return new RevocationResult(listRevokedWith(selected), selected.revocation().isPresent());
  }

  /** The user starts again, unless a renewal has already ended the work behind {@code selected}. */
  private void revokeSelected(Task task, Completion selected) {
    AccountSnapshot snapshot = account.getSnapshot();
    TaskProgress progress = snapshot.getProgress(task, selected.taskPeriod().periodStart());
    TaskProgress attempt = getAttempt(progress, selected.attempt());
    TaskProgress revoked = replaceAttempt(progress, revokeAttempt(task, attempt));
    boolean isRepeat =
        task.definition().getMaxCompletions() > 1
            && attempt.attempt().cycle() == progress.attempt().cycle();
    if (!attempt.equals(progress) && !isRepeat) {
      account.replaceProgress(revoked);
      return;
    }
    List<TaskProgress> restarted =
        Stream.concat(Stream.of(revoked), RenewalPolicy.listLessons(snapshot, task).stream())
            .toList();
    // An event can be dated slightly ahead of the server's clock.
    Instant start =
        restarted.stream()
            .flatMap(TaskProgress::streamAttempts)
            .map(work -> AttemptPolicy.getLastWorkAt(work).plusMillis(1))
            .filter(now::isBefore)
            .max(Instant::compareTo)
            .orElse(now);
    restarted.forEach(ended -> account.replaceProgress(AttemptPolicy.restart(ended, start)));
  }

  /**
   * A dependant keeps the evidence that remains, and is completed again when the revoked work has
   * been redone.
   */
  private TaskProgress updateDependant(Task current, TaskProgress stored, RevocationImpact impact) {
    TaskProgress progress = stored;
    List<TaskProgress> revoked = new ArrayList<>();
    for (TaskProgress attempt : stored.streamUnrevokedAttempts().toList()) {
      Task task = attempt.applyCompletionSettings(current);
      TaskProgress remaining = impact.subtractLostEvidence(task, attempt, getEnd(stored, attempt));
      if (impact.losesCompletion(task, attempt, remaining)) {
        revoked.add(remaining);
        remaining = revokeAttempt(current, remaining);
      }
      progress = replaceAttempt(progress, remaining);
    }
    for (TaskProgress remaining : revoked) {
      if (getEnd(stored, remaining).equals(TimeWindow.NEVER)
          && remaining.attempt().cycle() == stored.attempt().cycle()) {
        TaskProgress open =
            progress.isDone() ? AttemptPolicy.restart(progress, Instant.EPOCH) : progress;
        progress =
            open.withEvidence(open.evidence().union(remaining.evidence()))
                .withObservations(open.observations().addCounted(remaining.observations()));
      }
    }
    return progress;
  }

  /** Takes back the points, as far as the balance covers them. */
  private TaskProgress revokeAttempt(Task task, TaskProgress attempt) {
    Completion completion = attempt.completion().orElseThrow();
    Optional<LedgerEntry> award =
        awardFinder.findUnreversedAwards(completion).stream()
            .filter(entry -> !reversedEntryNumbers.contains(entry.getNumber()))
            .findFirst();
    award.ifPresent(entry -> reversedEntryNumbers.add(entry.getNumber()));
    long owedPoints = award.isPresent() ? completion.points() : 0;
    long reversedPoints = Math.min(owedPoints, account.getProfile().balance().points());
    Completion revoked =
        completion.revoke(
            new Revocation(
                now,
                request.reason(),
                request.task(),
                reversedPoints,
                owedPoints - reversedPoints));
    account.recordRevocation(task, revoked);
    if (reversedPoints > 0) {
      account.postPoints(award.orElseThrow().createRevocation(reversedPoints), now);
    }
    return attempt.withCompletion(revoked);
  }

  private List<Completion> listRevokedWith(Completion selected) {
    Map<TaskPeriod, TaskProgress> progressByPeriod = account.getSnapshot().progressByPeriod();
    Revocation revocation =
        getAttempt(requireNonNull(progressByPeriod.get(selected.taskPeriod())), selected.attempt())
            .completion()
            .flatMap(Completion::revocation)
            .orElseThrow();
    return progressByPeriod.values().stream()
        .flatMap(TaskProgress::streamCompletionsIncludingRevoked)
        .filter(
            completion -> completion.revocation().filter(revocation::hasSameCauseAs).isPresent())
        .filter(completion ->
            !completion.taskPeriod().task().equals(selected.taskPeriod().task())
                || (completion.taskPeriod().equals(selected.taskPeriod())
                    && completion.attempt() == selected.attempt()))
        .sorted(
            Comparator.<Completion>comparingInt(completion ->
                    account
                        .getCatalog()
                        .getGraph()
                        .getTopologicalRank(completion.taskPeriod().task()))
                .thenComparing(Completion::earnedAt))
        .toList();
  }

  /** Returns the first start of another attempt that is later than that of {@code attempt}. */
  private static Instant getEnd(TaskProgress progress, TaskProgress attempt) {
    return progress
        .streamAttempts()
        .filter(other -> other.attempt().cycle() != Attempt.HISTORY_CYCLE)
        .map(other -> other.attempt().startedAt())
        .filter(attempt.attempt().startedAt()::isBefore)
        .min(Instant::compareTo)
        .orElse(TimeWindow.NEVER);
  }

  private static TaskProgress getAttempt(TaskProgress progress, int number) {
    return progress
        .streamAttempts()
        .filter(candidate -> candidate.attempt().number() == number)
        .findFirst()
        .orElseThrow();
  }

  private static TaskProgress replaceAttempt(TaskProgress progress, TaskProgress changed) {
    return changed.attempt().number() == progress.attempt().number()
        ? changed.withPastAttempts(progress.pastAttempts())
        : AttemptPolicy.putPastAttempt(progress, changed);
  }
}
