package dev.baton.domain.account;

import static java.util.stream.Collectors.toSet;

import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.task.AccountFetchPlan;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.task.TaskPeriod;
import dev.baton.domain.time.TaskCalendar;
import dev.baton.domain.time.TimeWindow;
import dev.baton.domain.time.ZoneSetting;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A read-only view of an account, with the stored progress that {@code fetchPlan} covers.
 *
 * @param budgetUsage the completions by all users that count against a budget, for the covered
 *     periods that have any
 * @param isNew whether the user had no stored account when it was loaded
 */
public record AccountSnapshot(
    AccountProfile profile,
    AccountFetchPlan fetchPlan,
    TaskCatalog catalog,
    Map<TaskPeriod, TaskProgress> progressByPeriod,
    Map<TaskPeriod, Long> budgetUsage,
    boolean isNew) {
  public AccountSnapshot(
      AccountProfile profile,
      AccountFetchPlan fetchPlan,
      Map<TaskPeriod, TaskProgress> progressByPeriod) {
    this(profile, fetchPlan, fetchPlan.catalog(), progressByPeriod, Map.of(), false);
  }

  /** Returns the account of a user who has none stored. No earlier edit can affect it. */
  public static AccountSnapshot forNewUser(long id, UserId user, AccountFetchPlan fetchPlan) {
    TaskCatalog catalog = fetchPlan.catalog();
    AccountProfile profile =
        AccountProfile.create(id, user, catalog.getDefaultZone())
            .withAppliedEdit(catalog.getLastEditNumber());
    return new AccountSnapshot(profile, fetchPlan, catalog, Map.of(), Map.of(), true);
  }

  /**
   * Returns a copy with the time {@code zone} from the user's credentials, if they specify one. A
   * new user has always been in that zone.
   */
  public AccountSnapshot withReportedZone(Optional<ZoneSetting> zone, Instant now) {
    AccountProfile updated =
        zone.map(reported ->
                isNew ? profile.withInitialZone(reported) : profile.withZoneChange(reported, now))
            .orElse(profile);
    return new AccountSnapshot(updated, fetchPlan, catalog, progressByPeriod, budgetUsage, isNew);
  }

  public AccountSnapshot withBudgetUsage(Map<TaskPeriod, Long> usage) {
    return new AccountSnapshot(profile, fetchPlan, catalog, progressByPeriod, usage, isNew);
  }

  /** Returns a copy in which the renewals that are due at {@code now} have started. */
  public AccountSnapshot asOf(Instant now) {
    Map<TaskPeriod, TaskProgress> current = new HashMap<>(progressByPeriod);
    current.replaceAll((_, progress) -> AttemptPolicy.applyDueRenewals(progress, now));
    return new AccountSnapshot(profile, fetchPlan, catalog, current, budgetUsage, isNew);
  }

  /**
   * Returns the progress in the period that contains {@code day}, without evidence that an edit has
   * invalidated.
   */
  public TaskProgress getProgress(Task task, LocalDate day) {
    TaskPeriod taskPeriod = task.getPeriodOn(day);
    if (!fetchPlan.covers(taskPeriod)) {
      throw new IllegalStateException(taskPeriod + " was not loaded");
    }
    return progressByPeriod
        .getOrDefault(taskPeriod, TaskProgress.empty(taskPeriod))
        .resetIfOutdated(getTaskFor(task, taskPeriod));
  }

  /** Returns the progress in the period that contains {@code instant}. */
  public TaskProgress getProgressAt(Task task, Instant instant) {
    return getProgress(task, profile.getCalendar(task).getDateAt(instant));
  }

  public boolean hasPendingEdits() {
    return !profile.listPendingEdits(catalog).isEmpty();
  }

  public TaskStatus getStatus(Task task, Instant now) {
    TaskProgress progress = getProgressAt(task, now);
    return TaskStatus.of(
        task,
        progress,
        profile.getCalendar(task),
        listUnmetPrerequisites(task, now),
        findCompletionsLeft(getTaskFor(task, progress.taskPeriod()), progress.taskPeriod()),
        now);
  }

  /**
   * Returns the prerequisites of {@code task} that are not completed, each in its own period that
   * contains {@code at}. The list is empty if {@code task} itself is completed, for example by a
   * waiver. A prerequisite that was withdrawn from the tenant is never met.
   */
  public List<TaskKey> listUnmetPrerequisites(Task task, Instant at) {
    List<TaskKey> unmetPrerequisites =
        task.definition().constraints().prerequisites().stream()
            .filter(key ->
                catalog
                    .find(key)
                    .filter(required -> findMetUntil(required, at).isPresent())
                    .isEmpty())
            .toList();
    return unmetPrerequisites.isEmpty() || getProgressAt(task, at).isDone()
        ? List.of()
        : unmetPrerequisites;
  }

  /**
   * Returns until when the prerequisite {@code required} is met, or empty if it is not met {@code
   * at} that instant.
   */
  public Optional<Instant> findMetUntil(Task required, Instant at) {
    return Optional.of(Prerequisites.getMetUntil(required, getProgressAt(required, at)))
        .filter(at::isBefore);
  }

  /**
   * Throws unless the user can work on {@code task}: it is open, unlocked and within its budget.
   */
  void requireAvailable(Task task, Instant at) {
    task.requireOpenAt(at);
    requireUnlocked(task, at);
    requireBudget(task, getProgressAt(task, at));
  }

  void requireBudget(Task task, TaskProgress progress) {
    if (isBlockedByBudget(task, progress)) {
      throw new BusinessRuleException.BudgetSpentException(task.getKey().value());
    }
  }

  /**
   * Returns true if {@code progress} cannot be completed, because the budget of its period is
   * spent.
   */
  boolean isBlockedByBudget(Task task, TaskProgress progress) {
    return !progress.isDone()
        && findCompletionsLeft(task, progress.taskPeriod()).equals(Optional.of(0L));
  }

  private Optional<Long> findCompletionsLeft(Task task, TaskPeriod taskPeriod) {
    return task.findBudget()
        .map(limit -> Math.max(0, limit - budgetUsage.getOrDefault(taskPeriod, 0L)));
  }

  public void requireUnlocked(Task task, Instant at) {
    List<String> unmetPrerequisites =
        listUnmetPrerequisites(task, at).stream().map(TaskKey::value).toList();
    if (!unmetPrerequisites.isEmpty()) {
      throw new BusinessRuleException.TaskLockedException(
          task.getKey().value(), unmetPrerequisites);
    }
  }

  /**
   * Returns when the task opened, its prerequisites were met or the attempt started, whichever is
   * latest. It is empty if the task has been available since the start of the period that contains
   * {@code now}.
   */
  public Optional<Instant> findUnlockedAt(Task current, Instant now) {
    TaskCalendar calendar = profile.getCalendar(current);
    TaskPeriod taskPeriod = current.getPeriodOn(calendar.getDateAt(now));
    Task task = getTaskFor(current, taskPeriod);
    Instant startedAt = getProgressAt(current, now).attempt().startedAt();
    if (task.definition().constraints().prerequisites().isEmpty()
        && task.getWindow().equals(TimeWindow.ALWAYS)
        && startedAt.equals(Instant.EPOCH)) {
      return Optional.empty();
    }
    Spans available =
        Prerequisites.findUnlockedTime(this, task, taskPeriod)
            .intersection(task.getWindow().toSpans())
            .dropBefore(startedAt);
    return calendar
        .getPeriodSpans(task.getCadence(), taskPeriod.periodStart())
        .minus(available)
        .dropAfter(now)
        .findLastInstant()
        .map(lastLocked -> lastLocked.plusMillis(1));
  }

  /** Throws unless the task is open and unlocked, or an answer to a presence check still counts. */
  public void requireSessionAllowed(Task task, Instant now) {
    task.requireEnabled();
    if (!isAwaitingAnswer(task, getProgressAt(task, now), now)
        && findPreviousPeriodAwaitingAnswer(task, now).isEmpty()) {
      requireAvailable(task, now);
    }
  }

  /**
   * Returns the progress of the previous period, if it still accepts an answer to a presence check.
   */
  public Optional<TaskProgress> findPreviousPeriodAwaitingAnswer(Task task, Instant now) {
    TaskPeriod current = task.getPeriodOn(profile.getCalendar(task).getDateAt(now));
    TaskPeriod previous = task.getPeriodOn(current.periodStart().minusDays(1));
    return Optional.ofNullable(progressByPeriod.get(previous))
        .filter(progress ->
            !previous.equals(current)
                && isAwaitingAnswer(getTaskFor(task, previous), progress, now));
  }

  /**
   * Returns true if {@link Account#refresh} would change the incomplete progress of {@code task}.
   */
  public boolean needsReevaluation(Task task, Instant now) {
    TaskProgress progress = getProgressAt(task, now);
    try {
      return task.isOpenAt(now)
          && !progress.isDone()
          && !new CompletionPolicy(this, now, Optional.empty(), Optional.empty())
              .evaluate(task, progress)
              .equals(progress);
    } catch (MembersNotLoadedException _) {
      return true;
    }
  }

  AccountSnapshot withCatalog(TaskCatalog other) {
    return new AccountSnapshot(profile, fetchPlan, other, progressByPeriod, budgetUsage, isNew);
  }

  /** Returns {@code task} with the rules that govern {@code taskPeriod}. */
  Task getTaskFor(Task task, TaskPeriod taskPeriod) {
    return task.forPeriod(taskPeriod.periodStart(), profile.getCalendar(task));
  }

  Instant getPeriodEnd(Task task, TaskPeriod taskPeriod) {
    return profile.getCalendar(task).getPeriodEnd(task.getCadence(), taskPeriod.periodStart());
  }

  /** Returns the part of {@code taskPeriod} that lies in the task's window. */
  Spans getOpenTime(Task task, TaskPeriod taskPeriod) {
    return profile
        .getCalendar(task)
        .getPeriodSpans(task.getCadence(), taskPeriod.periodStart())
        .intersection(task.getWindow().toSpans());
  }

  /** Returns the progress of the tasks with {@code memberKeys} and of all their descendants. */
  List<TaskProgress> listDescendantProgress(Collection<String> memberKeys, Instant periodEnd) {
    return streamProgress(
            catalog.getGraph().findDescendants(memberKeys, periodEnd).stream()
                .map(Task::id)
                .collect(toSet()))
        .toList();
  }

  /**
   * An issued check can be answered until it expires. A check that was never issued stays pending
   * only if the target has been reached.
   */
  private static boolean isAwaitingAnswer(Task task, TaskProgress progress, Instant now) {
    return !progress.isDone()
        && task.definition().presencePolicy().isPresent()
        && progress
            .findBlockingCheck()
            .filter(check ->
                check.isAsked()
                    ? !now.isAfter(check.expiresAt())
                    : task.getEvaluator().progress(progress.evidence()).reached())
            .isPresent();
  }

  Stream<TaskProgress> streamProgress(Set<TaskId> tasks) {
    return tasks.isEmpty()
        ? Stream.empty()
        : progressByPeriod.values().stream()
            .filter(candidate -> tasks.contains(candidate.taskPeriod().task()));
  }
}
