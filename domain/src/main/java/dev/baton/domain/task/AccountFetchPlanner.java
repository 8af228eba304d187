package dev.baton.domain.task;

import dev.baton.domain.evaluator.BeatEvaluator;
import dev.baton.domain.evaluator.CheckInEvaluator;
import dev.baton.domain.evaluator.CompositeEvaluator;
import dev.baton.domain.evaluator.Event;
import dev.baton.domain.evaluator.Trigger;
import dev.baton.domain.time.Cadence;
import dev.baton.domain.time.TaskCalendar;
import dev.baton.domain.time.ZoneHistory;
import dev.baton.domain.time.ZoneSetting;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Computes the task periods that an operation can read or change, in any zone and through any
 * dependency.
 */
public final class AccountFetchPlanner {

  /** Periods that span more than this many days are fetched as a range instead of individually. */
  private static final int MAX_LISTED_DAYS = 7;

  private final TaskCatalog catalog;
  private final List<Task> tasks;
  private final Instant from;
  private final Set<TaskPeriod> taskPeriods = new HashSet<>();
  private final Set<TaskId> historyTasks = new HashSet<>();
  private final Set<TaskId> partialComposites = new HashSet<>();
  private LocalDate historySince = LocalDate.MAX;

  private AccountFetchPlanner(TaskCatalog catalog, List<Task> tasks, Instant from) {
    this.catalog = catalog;
    this.tasks = tasks;
    this.from = from;
  }

  /** Returns the plan for showing {@code tasks}, or starting a session on one, at {@code now}. */
  public static AccountFetchPlan forReading(TaskCatalog catalog, List<Task> tasks, Instant now) {
    AccountFetchPlanner planner = new AccountFetchPlanner(catalog, tasks, now);
    Function<Task, List<LocalDate>> datesOf = task -> listCurrentDates(task, now);
    for (Task task : tasks) {
      planner.addOwnPeriods(task, datesOf);
      if (planner.canLoadWithoutMembers(task)) {
        planner.partialComposites.add(task.id());
      } else {
        planner.addMembers(task);
      }
    }
    // A session's token has the time that is left until a composite is completed.
    catalog
        .getGraph()
        .findAncestors(
            tasks.stream().filter(task -> task.getEvaluator() instanceof BeatEvaluator).toList(),
            now)
        .forEach(composite -> planner.addPeriods(composite, datesOf.apply(composite)));
    return planner.build();
  }

  /**
   * Returns the plan for a signal to {@code tasks} that occurred at {@code at}, which can be before
   * {@code now}.
   */
  public static AccountFetchPlan forSignal(
      TaskCatalog catalog, List<Task> tasks, Instant at, Instant now) {
    return forProgress(catalog, tasks, at, at, now);
  }

  /**
   * Returns the plan for progress on {@code tasks} between {@code from} and {@code to}, including
   * its effects on dependent tasks until {@code now}.
   */
  public static AccountFetchPlan forProgress(
      TaskCatalog catalog, List<Task> tasks, Instant from, Instant to, Instant now) {
    AccountFetchPlanner planner = new AccountFetchPlanner(catalog, tasks, from);
    planner.addProgress(to, now);
    return planner.build();
  }

  /** Returns the plan for a signal to the task {@code key} at {@code now}. */
  public static AccountFetchPlan forTask(TaskCatalog catalog, TaskKey key, Instant now) {
    return forSignal(catalog, List.of(catalog.getTask(key)), now, now);
  }

  /** Returns the plan for counting {@code event} for the tasks that listen to it. */
  public static AccountFetchPlan forEvent(TaskCatalog catalog, Event event, Instant now) {
    List<Task> listeners =
        catalog.getGraph().findListeners(Trigger.event(event.name())).stream()
            .filter(Task::isEnabled)
            .toList();
    return forSignal(catalog, listeners, event.occurredAt(), now);
  }

  /**
   * Returns the plan for revoking a completion of {@code task}: all periods of it, of its derived
   * dependants, and of what they need.
   */
  public static AccountFetchPlan forRevocation(TaskCatalog catalog, Task task) {
    AccountFetchPlanner planner = new AccountFetchPlanner(catalog, List.of(task), Instant.EPOCH);
    for (Task affected :
        Stream.concat(Stream.of(task), catalog.getGraph().findDerivedDependants(task).stream())
            .toList()) {
      planner.addMembers(affected);
      planner
          .listWithPrerequisites(affected)
          .forEach(loaded -> planner.addHistory(loaded, getEarliestDate(Instant.EPOCH)));
    }
    return planner.build();
  }

  /**
   * Returns a plan that covers each of {@code fetchPlans}, with all members of their composites.
   */
  public static AccountFetchPlan combine(TaskCatalog catalog, List<AccountFetchPlan> fetchPlans) {
    AccountFetchPlanner planner =
        new AccountFetchPlanner(
            catalog,
            fetchPlans.stream().flatMap(fetchPlan -> fetchPlan.tasks().stream()).toList(),
            fetchPlans.stream().map(AccountFetchPlan::start).min(Instant::compareTo).orElseThrow());
    fetchPlans.forEach(planner::addAll);
    planner.addMembersOfPartialComposites();
    return planner.build();
  }

  /** Returns the plan for applying {@code edits} in order. */
  public static AccountFetchPlan forEdits(TaskCatalog catalog, List<TaskEdit> edits) {
    AccountFetchPlanner planner = new AccountFetchPlanner(catalog, List.of(), Instant.EPOCH);
    for (TaskEdit edit : edits) {
      List<Task> edited = edit.getTasks(catalog);
      if (edit.isFullRepair()) {
        edited.forEach(task -> planner.addHistory(task, getEarliestDate(Instant.EPOCH)));
        continue;
      }
      AccountFetchPlanner editPlanner =
          new AccountFetchPlanner(catalog.asOfEdit(edit.number()), edited, edit.at());
      editPlanner.addProgress(edit.at(), edit.at());
      editPlanner.addMembersOfPartialComposites();
      // An edit can unlock any earlier instant of an open period.
      for (Task task :
          Stream.concat(edited.stream(), editPlanner.findDependants().stream()).toList()) {
        editPlanner.listWithPrerequisites(task).stream()
            .skip(1)
            .forEach(required ->
                editPlanner.addHistory(
                    required, getEarliestMemberDate(task, getEarliestDate(edit.at()))));
      }
      planner.addAll(editPlanner.build());
    }
    return planner.build();
  }

  /**
   * Returns {@code fetchPlan} extended by all members of its composites, in all relevant periods.
   */
  public static AccountFetchPlan withAllMembers(AccountFetchPlan fetchPlan) {
    return combine(fetchPlan.catalog(), List.of(fetchPlan));
  }

  /** Returns the earliest date that {@code instant} has in any zone. */
  static LocalDate getEarliestDate(Instant instant) {
    return LocalDate.ofInstant(instant, ZoneOffset.MIN);
  }

  /**
   * Returns the earliest date, in any zone, of the period of {@code task} that contains {@code
   * date}.
   */
  static LocalDate getEarliestMemberDate(Task task, LocalDate date) {
    return task.getCadence().startOf(date).minusDays(2);
  }

  /**
   * Returns the dates that {@code task} can have at {@code now}. There is only one if its zone is
   * the same for all users.
   */
  private static List<LocalDate> listCurrentDates(Task task, Instant now) {
    ZoneHistory zones = task.zoneHistory();
    return zones.changes().isEmpty() && !zones.initialZone().equals(ZoneSetting.USER)
        ? List.of(new TaskCalendar(zones, zones).getDateAt(now))
        : listDates(now, now);
  }

  private static List<LocalDate> listDates(Instant from, Instant to) {
    return getEarliestDate(from)
        .datesUntil(LocalDate.ofInstant(to, ZoneOffset.MAX).plusDays(1))
        .toList();
  }

  private AccountFetchPlan build() {
    return new AccountFetchPlan(
        catalog,
        tasks,
        from,
        taskPeriods,
        new AccountFetchPlan.HistoryRange(historyTasks, historySince),
        partialComposites);
  }

  private void addAll(AccountFetchPlan other) {
    taskPeriods.addAll(other.taskPeriods());
    historyTasks.addAll(other.historyRange().tasks());
    historySince = Collections.min(List.of(historySince, other.historyRange().since()));
    partialComposites.addAll(other.partialComposites());
  }

  private void addProgress(Instant to, Instant now) {
    List<LocalDate> dates = listDates(from, to);
    for (Task task : tasks) {
      addOwnPeriods(task, _ -> dates);
      addMembersUnlessUnbounded(task);
    }
    tasks.stream()
        .filter(task -> task.getEvaluator() instanceof BeatEvaluator)
        .flatMap(task -> catalog.getGraph().getExclusiveGroup(task).stream())
        .distinct()
        .forEach(id -> addPeriods(catalog.getTask(id), dates));
    for (Task dependant : findDependants()) {
      addMembersUnlessUnbounded(dependant);
      listWithPrerequisites(dependant)
          .forEach(task -> addPeriodsUntil(task, to.isAfter(now) ? to : now));
    }
  }

  /**
   * Returns the tasks that can advance as a consequence of the operation, without a user action.
   */
  private Collection<Task> findDependants() {
    Function<Task, Stream<Task>> dependants =
        task ->
            catalog
                .getGraph()
                .streamDependants(task)
                .filter(dependant ->
                    !(dependant.getEvaluator() instanceof BeatEvaluator
                        || dependant.getEvaluator() instanceof CheckInEvaluator));
    return TaskGraph.findReachable(tasks.stream().flatMap(dependants), dependants).stream()
        .filter(Task::isEnabled)
        .toList();
  }

  /** Returns {@code task}, followed by its prerequisites. */
  private List<Task> listWithPrerequisites(Task task) {
    List<Task> withPrerequisites = new ArrayList<>(List.of(task));
    task.streamDefinitionsSince(from)
        .forEach(version ->
            version
                .constraints()
                .prerequisites()
                .forEach(key -> catalog.find(key).ifPresent(withPrerequisites::add)));
    return withPrerequisites;
  }

  private void addOwnPeriods(Task task, Function<Task, List<LocalDate>> datesOf) {
    listWithPrerequisites(task)
        .forEach(includedTask -> addPeriods(includedTask, datesOf.apply(includedTask)));
    if (task.definition().presencePolicy().isPresent()) {
      // A presence check can outlast its period.
      taskPeriods.add(
          task.getPeriodOn(task.getCadence().startOf(datesOf.apply(task).getFirst()).minusDays(1)));
    }
  }

  /**
   * The repeating members of a long composite gain rows every day, so they are loaded only on
   * demand.
   */
  private void addMembersUnlessUnbounded(Task task) {
    if (canLoadWithoutMembers(task)
        && task.getCadence() != Cadence.DAILY
        && catalog.getGraph().hasRepeatingDescendant(task)) {
      partialComposites.add(task.id());
    } else {
      addMembers(task);
    }
  }

  private void addMembersOfPartialComposites() {
    partialComposites.forEach(id -> addMembers(catalog.getTask(id)));
    partialComposites.clear();
  }

  /**
   * A member's expiry changes a composite without any signal, so its stored evidence could be
   * outdated.
   */
  private boolean canLoadWithoutMembers(Task task) {
    return task.getEvaluator() instanceof CompositeEvaluator composite
        && composite.isAdditive()
        && !catalog.getGraph().hasExpiringSource(task);
  }

  private void addMembers(Task task) {
    catalog
        .getGraph()
        .findDescendantsSince(task, from)
        .forEach(member -> addHistory(member, getEarliestMemberDate(task, getEarliestDate(from))));
  }

  private void addPeriodsUntil(Task task, Instant to) {
    if (Duration.between(from, to).toDays() > MAX_LISTED_DAYS) {
      addHistory(task, getEarliestDate(from));
    } else {
      addPeriods(task, listDates(from, to));
    }
  }

  private void addPeriods(Task task, List<LocalDate> dates) {
    dates.forEach(date -> taskPeriods.add(task.getPeriodOn(date)));
  }

  private void addHistory(Task task, LocalDate since) {
    if (task.getCadence() == Cadence.ONCE) {
      taskPeriods.add(task.getPeriodOn(since));
    } else {
      historyTasks.add(task.id());
      historySince = Collections.min(List.of(historySince, task.getCadence().startOf(since)));
    }
  }
}
