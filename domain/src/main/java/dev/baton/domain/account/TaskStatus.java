package dev.baton.domain.account;

import dev.baton.domain.evaluator.BeatEvaluator;
import dev.baton.domain.evaluator.CompositeEvaluator;
import dev.baton.domain.evaluator.Evaluator;
import dev.baton.domain.evaluator.Parts;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.time.TaskCalendar;
import dev.baton.domain.time.TimeWindow;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A user's progress in one period of a task, with the rules that govern that period.
 *
 * @param completionsLeft what remains of the period's budget, if the task has one. Reports omit it.
 */
public record TaskStatus(
    Task task,
    TaskProgress taskProgress,
    boolean open,
    List<TaskKey> lockedBy,
    Optional<Long> completionsLeft,
    Progress progress,
    Optional<Parts> parts,
    Optional<Instant> resetsAt,
    Instant asOf) {

  /**
   * Returns the status to show to the user. A completed task shows full progress, so that a client
   * that polls until the target is reached terminates.
   */
  public static TaskStatus of(
      Task current,
      TaskProgress stored,
      TaskCalendar calendar,
      List<TaskKey> lockedBy,
      Optional<Long> completionsLeft,
      Instant now) {
    Task task = current.forPeriod(stored.taskPeriod().periodStart(), calendar);
    TaskProgress taskProgress = stored.resetIfOutdated(task);
    Evaluator evaluator = task.getEvaluator();
    Evidence evidence = taskProgress.evidence();
    Progress progress;
    if (taskProgress.completion().filter(completion -> completion.waiver().isEmpty()).isPresent()) {
      progress = evaluator.progress(evidence).full();
    } else if (taskProgress.isDone() && evaluator instanceof BeatEvaluator beatEvaluator) {
      progress =
          beatEvaluator.progress(beatEvaluator.whenDone(beatEvaluator.counted(evidence).totals()));
    } else {
      progress = evaluator.shown(evidence, calendar.getDateAt(now));
    }
    return create(task, taskProgress, calendar, lockedBy, completionsLeft, progress, now);
  }

  /**
   * Returns the status for a report: the actual amount, against the target that applies to the
   * period.
   */
  public static TaskStatus forReport(
      Task current, TaskProgress stored, TaskCalendar calendar, Instant now) {
    Task governing = current.forPeriod(stored.taskPeriod().periodStart(), calendar);
    TaskProgress taskProgress =
        AttemptPolicy.applyDueRenewals(stored, now).resetIfOutdated(governing);
    Task task = taskProgress.applyCompletionSettings(governing);
    LocalDate today = calendar.getDateAt(now);
    boolean isInProgress =
        !taskProgress.isDone()
            && taskProgress.taskPeriod().equals(task.getPeriodOn(today))
            && task.getWindow().contains(now);
    Evaluator evaluator = task.getEvaluator();
    return create(
        task,
        taskProgress,
        calendar,
        List.of(),
        Optional.empty(),
        isInProgress
            ? evaluator.shown(taskProgress.evidence(), today)
            : evaluator.progress(taskProgress.evidence()),
        now);
  }

  /** Returns true if the current attempt repeats work that was paid for, and so pays nothing. */
  public boolean isUnpaidRetake() {
    return !taskProgress.isDone() && AttemptPolicy.countAwardsLeft(task, taskProgress) <= 0;
  }

  /** Returns true if the task is not done, and the period's last completion was revoked. */
  public boolean isCompletionRevoked() {
    return !taskProgress.isDone()
        && taskProgress
            .streamCompletionsIncludingRevoked()
            .max(Comparator.comparingInt(Completion::attempt))
            .flatMap(Completion::revocation)
            .isPresent();
  }

  /** Returns true if the user's qualification has ended at {@code asOf}. */
  public boolean isCompletionExpired() {
    return taskProgress.findValidUntil().filter(end -> !end.isAfter(asOf)).isPresent();
  }

  /** Returns the ids of the cases on which more time would not advance this incomplete task. */
  public List<String> listCountedCases() {
    if (taskProgress.isDone() || !(task.getEvaluator() instanceof BeatEvaluator evaluator)) {
      return List.of();
    }
    Evidence evidence = taskProgress.evidence();
    return evidence.tracks().keySet().stream()
        .filter(track -> !track.equals(Evidence.TIME))
        .filter(caseId ->
            evaluator.timeLeftOn(caseId, evidence).filter(left -> !left.isPositive()).isPresent())
        .sorted()
        .toList();
  }

  /**
   * Returns the keys of the members whose completion would add to the progress of an unfinished
   * composite. The list is empty for other tasks, and for a composite that counts only time.
   */
  public List<String> listMissingMembers() {
    if (taskProgress.isDone() || !(task.getEvaluator() instanceof CompositeEvaluator composite)) {
      return List.of();
    }
    Evidence evidence = taskProgress.evidence();
    return composite.members().stream()
        .filter(member -> !evidence.union(composite.observe(Set.of(member))).equals(evidence))
        .toList();
  }

  private static TaskStatus create(
      Task task,
      TaskProgress taskProgress,
      TaskCalendar calendar,
      List<TaskKey> lockedBy,
      Optional<Long> completionsLeft,
      Progress progress,
      Instant now) {
    Instant end =
        taskProgress.taskPeriod().equals(task.getPeriodOn(calendar.getDateAt(now)))
            ? calendar.getNextPeriodStart(task.getCadence(), now)
            : calendar.getNextPeriodStart(
                task.getCadence(), taskProgress.taskPeriod().periodStart());
    return new TaskStatus(
        task,
        taskProgress,
        task.isOpenAt(now) && (taskProgress.isDone() || !completionsLeft.equals(Optional.of(0L))),
        lockedBy,
        completionsLeft,
        progress,
        task.getEvaluator().parts(taskProgress.evidence()),
        Optional.of(end).filter(TimeWindow.NEVER::isAfter),
        now);
  }
}
