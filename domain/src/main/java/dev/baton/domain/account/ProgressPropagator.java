package dev.baton.domain.account;

import static java.util.stream.Collectors.toSet;

import dev.baton.domain.evaluator.BeatEvaluator;
import dev.baton.domain.evaluator.CompletionEvaluator;
import dev.baton.domain.evaluator.Trigger;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskPeriod;
import dev.baton.domain.time.TaskCalendar;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Propagates a progress change to the composites, streaks and locked tasks that depend on it. Tasks
 * are evaluated in topological order, so each sees the final state of its dependencies.
 */
final class ProgressPropagator {
  private final Account account;
  private final TaskCatalog catalog;
  private final Instant from;
  private final Instant now;
  private final Optional<Instant> editedAt;
  private final Optional<String> importSource;
  private final NavigableMap<TaskPeriod, Function<TaskProgress, TaskProgress>> queue;

  /**
   * Creates a propagator with an empty queue.
   *
   * @param from periods that ended before this instant are not updated
   * @param editedAt the time of the edit that is being applied, if any
   * @param importSource the source of the import that is being applied, if any
   */
  ProgressPropagator(
      Account account,
      TaskCatalog catalog,
      Instant from,
      Instant now,
      Optional<Instant> editedAt,
      Optional<String> importSource) {
    this.account = account;
    this.catalog = catalog;
    this.from = from;
    this.now = now;
    this.editedAt = editedAt;
    this.importSource = importSource;
    this.queue =
        new TreeMap<>(
            Comparator.<TaskPeriod>comparingInt(
                    taskPeriod -> catalog.getGraph().getTopologicalRank(taskPeriod.task()))
                .thenComparing(TaskPeriod::task)
                .thenComparing(TaskPeriod::periodStart));
  }

  CompletionPolicy getPolicy() {
    return new CompletionPolicy(getSnapshot(), now, editedAt, importSource);
  }

  /**
   * Schedules {@code taskPeriod} to be evaluated after {@code change} has been applied to its
   * progress.
   */
  void schedule(TaskPeriod taskPeriod, Function<TaskProgress, TaskProgress> change) {
    if (account.getFetchPlan().covers(taskPeriod)) {
      queue.merge(taskPeriod, change, Function::andThen);
    }
  }

  /**
   * Schedules the period of {@code task} that contains {@code instant}, or the first that can
   * change.
   */
  void schedule(Task task, Instant instant) {
    schedule(
        task.getPeriodOn(
            account
                .getProfile()
                .getCalendar(task)
                .getDateAt(instant.isBefore(from) ? from : instant)),
        Function.identity());
  }

  /**
   * Evaluates all scheduled periods. An exception in one task's evaluator does not affect other
   * tasks.
   */
  void run() {
    while (!queue.isEmpty()) {
      Map.Entry<TaskPeriod, Function<TaskProgress, TaskProgress>> next = queue.pollFirstEntry();
      TaskPeriod taskPeriod = next.getKey();
      Task current = catalog.getTask(taskPeriod.task());
      Task task = getSnapshot().getTaskFor(current, taskPeriod);
      TaskProgress before = getSnapshot().getProgress(current, taskPeriod.periodStart());
      boolean endedBeforeEdit = editedAt.isPresent() && !before.isDone() && !task.equals(current);
      if (!endedBeforeEdit && task.definition().configuredEvaluator().findProblem().isEmpty()) {
        tryEvaluate(task, next.getValue(), before).ifPresent(after -> update(task, before, after));
      }
    }
  }

  /**
   * Stores {@code after} in place of {@code before}, and schedules what depends on the difference.
   */
  void update(Task task, TaskProgress before, TaskProgress after) {
    if (!after.equals(before)) {
      scheduleDependants(task, before, after, account.applyProgress(task, before, after, now));
    }
    startNextAttempt(AttemptPolicy.repeatIfAllowed(task, after), after);
    RenewalPolicy.synchronizeRenewals(getSnapshot(), task)
        .forEach(progress -> {
          account.replaceProgress(progress);
          startNextAttempt(progress, progress);
        });
  }

  /**
   * Stores {@code next} with its due renewals, if that differs from the {@code stored} progress,
   * and schedules its evaluation.
   */
  private void startNextAttempt(TaskProgress next, TaskProgress stored) {
    TaskProgress renewed = AttemptPolicy.applyDueRenewals(next, editedAt.orElse(now));
    if (!renewed.attempt().equals(stored.attempt())) {
      account.replaceProgress(renewed);
      schedule(renewed.taskPeriod(), Function.identity());
    }
  }

  private void scheduleDependants(
      Task task, TaskProgress before, TaskProgress after, List<Completion> changedCompletions) {
    if (task.getEvaluator() instanceof BeatEvaluator) {
      Spans newTime = after.getConfirmedTime().minus(before.getConfirmedTime());
      catalog.getGraph().findAncestors(task, from).stream()
          .filter(Task::isEnabled)
          .forEach(composite -> schedulePeriodsOf(composite, newTime));
    }
    changedCompletions.forEach(completion -> {
      scheduleParents(
          task,
          Stream.concat(before.completion().stream(), Stream.of(completion))
              .map(Completion::earnedAt)
              .toList());
      if (completion.imported().isPresent()) {
        // Imported time counts for a total at any depth.
        catalog.getGraph().findAncestors(task, from).stream()
            .filter(Task::isEnabled)
            .forEach(composite -> schedule(composite, completion.earnedAt()));
      }
      scheduleFollowers(task, completion);
      scheduleUnlocked(task);
    });
  }

  private Optional<TaskProgress> tryEvaluate(
      Task task, Function<TaskProgress, TaskProgress> change, TaskProgress progress) {
    try {
      return Optional.of(getPolicy().evaluate(task, change.apply(progress)));
    } catch (MembersNotLoadedException notLoaded) {
      throw notLoaded;
    } catch (RuntimeException | LinkageError exception) {
      account.addEvent(new AccountEvent.EvaluatorFailed(task.getKey(), exception));
      return Optional.empty();
    }
  }

  private void schedulePeriodsOf(Task composite, Spans time) {
    TaskCalendar calendar = account.getProfile().getCalendar(composite);
    for (Spans remaining = time; !remaining.isEmpty(); ) {
      Instant first = remaining.findFirstInstant().orElseThrow();
      schedule(composite, first);
      remaining = remaining.dropBefore(calendar.getNextPeriodStart(composite.getCadence(), first));
    }
  }

  private void scheduleParents(Task task, List<Instant> earnedInstants) {
    catalog
        .getGraph()
        .streamParents(task, from)
        .filter(Task::isEnabled)
        .forEach(parent -> earnedInstants.forEach(earnedAt -> schedule(parent, earnedAt)));
  }

  private void scheduleFollowers(Task task, Completion completion) {
    Trigger trigger = Trigger.completionOf(task.getKey().value());
    LocalDate day = completion.taskPeriod().periodStart();
    for (Task current : catalog.getGraph().findListeners(trigger)) {
      TaskPeriod taskPeriod = current.getPeriodOn(day);
      Task follower = getSnapshot().getTaskFor(current, taskPeriod);
      if (follower.isOpenAt(completion.earnedAt())
          && follower.getEvaluator() instanceof CompletionEvaluator evaluator
          && evaluator.trigger().equals(trigger)) {
        schedule(
            taskPeriod,
            progress ->
                progress.deferObservation(
                    new Observation(
                        completion.earnedAt(),
                        evaluator.observe(
                            day, account.getProfile().getCalendar(task).getPreviousDate(day)))));
      }
    }
  }

  /**
   * Only stored progress can be blocked by a prerequisite. Sessions and check-ins are never
   * deferred.
   */
  private void scheduleUnlocked(Task task) {
    Set<TaskId> ids =
        catalog
            .getGraph()
            .streamTasksRequiring(task)
            .filter(Task::isEnabled)
            .map(Task::id)
            .collect(toSet());
    getSnapshot()
        .streamProgress(ids)
        .filter(progress ->
            !progress.observations().deferred().isEmpty()
                || !catalog.getTask(progress.taskPeriod().task()).getMemberKeys().isEmpty())
        .map(TaskProgress::taskPeriod)
        .filter(taskPeriod ->
            getSnapshot()
                .getPeriodEnd(catalog.getTask(taskPeriod.task()), taskPeriod)
                .isAfter(from))
        .forEach(taskPeriod -> schedule(taskPeriod, Function.identity()));
  }

  private AccountSnapshot getSnapshot() {
    return account.getSnapshot().withCatalog(catalog);
  }
}
