package dev.baton.domain.task;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The task periods to load with an account. The plan does not depend on the user, so storage can
 * load them together with the user's time zone. {@link AccountFetchPlanner} computes it.
 *
 * @param tasks the tasks that the operation targets
 * @param start the operation changes no period that had ended by this instant
 * @param historyRange the periods that are loaded as a range, in addition to {@code taskPeriods}
 * @param partialComposites the composites that are loaded without their members
 */
public record AccountFetchPlan(
    TaskCatalog catalog,
    List<Task> tasks,
    Instant start,
    Set<TaskPeriod> taskPeriods,
    HistoryRange historyRange,
    Set<TaskId> partialComposites) {
  public static final AccountFetchPlan NONE =
      forProfile(new TaskCatalog(ZoneOffset.UTC, Stream.empty()));

  /** The periods of {@code tasks} that start on or after {@code since}. */
  public record HistoryRange(Set<TaskId> tasks, LocalDate since) {}

  /** Returns the plan for an operation that needs the profile and no progress. */
  public static AccountFetchPlan forProfile(TaskCatalog catalog) {
    return forTaskPeriods(catalog, List.of());
  }

  /** Returns the plan that covers exactly {@code taskPeriods}. */
  public static AccountFetchPlan forTaskPeriods(
      TaskCatalog catalog, Collection<TaskPeriod> taskPeriods) {
    return new AccountFetchPlan(
        catalog,
        List.of(),
        Instant.EPOCH,
        Set.copyOf(taskPeriods),
        new HistoryRange(Set.of(), LocalDate.MAX),
        Set.of());
  }

  /** Returns the approximate number of progress records that the plan covers. */
  public int estimateSize() {
    return taskPeriods.size() + historyRange.tasks.size();
  }

  /** Returns true if the plan includes {@code taskPeriod}. */
  public boolean covers(TaskPeriod taskPeriod) {
    return taskPeriods.contains(taskPeriod)
        || (historyRange.tasks.contains(taskPeriod.task())
            && !taskPeriod.periodStart().isBefore(historyRange.since));
  }

  /**
   * Returns the start of the earliest period of a repeating {@code task} that this plan or a later
   * one can need.
   */
  public LocalDate getFirstPeriodStart(Task task) {
    return Stream.concat(
            taskPeriods.stream()
                .filter(taskPeriod -> taskPeriod.task().equals(task.id()))
                .map(TaskPeriod::periodStart),
            Stream.of(historyRange.since).filter(_ -> historyRange.tasks.contains(task.id())))
        .min(LocalDate::compareTo)
        .orElseThrow();
  }
}
