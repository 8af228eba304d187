package dev.baton.domain.task;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;

/**
 * A change of the catalog that can change users' progress, and is therefore applied to each
 * account.
 *
 * @param number its position among all edits, from 1
 * @param taskIds the tasks that it changed; empty for a full repair, which re-evaluates all history
 */
public record TaskEdit(long number, Instant at, List<TaskId> taskIds) {

  public boolean isFullRepair() {
    return taskIds.isEmpty();
  }

  /** Returns the edited tasks that {@code catalog} has, as this edit left them. */
  public List<Task> getTasks(TaskCatalog catalog) {
    TaskCatalog edited = catalog.asOfEdit(number);
    return isFullRepair()
        ? edited.streamAll().toList()
        : taskIds.stream().flatMap(id -> edited.find(id).stream()).toList();
  }

  /** Returns the start of the time in which the edit can have an effect. */
  public Instant getEffectiveFrom() {
    return isFullRepair() ? Instant.EPOCH : at;
  }

  /**
   * Returns the first relevant period of each relevant task, ordered by task id. The edit can
   * affect only the users who have progress in one of these periods or in a later period of the
   * same task.
   */
  public List<TaskPeriod> listAffectedPeriods(TaskCatalog catalog) {
    TaskCatalog edited = catalog.asOfEdit(number);
    LocalDate firstDate = AccountFetchPlanner.getEarliestDate(getEffectiveFrom());
    Map<TaskId, LocalDate> firstPeriods = new TreeMap<>();
    BiConsumer<Task, LocalDate> include =
        (task, date) ->
            firstPeriods.merge(
                task.id(),
                task.getCadence().startOf(date),
                BinaryOperator.minBy(Comparator.naturalOrder()));
    for (Task task : getTasks(catalog)) {
      include.accept(task, firstDate);
      edited
          .forReferencesOf(task)
          .getGraph()
          .findDescendantsSince(task, at)
          .forEach(member ->
              include.accept(member, AccountFetchPlanner.getEarliestMemberDate(task, firstDate)));
    }
    return firstPeriods.entrySet().stream()
        .map(entry -> new TaskPeriod(entry.getKey(), entry.getValue()))
        .toList();
  }

  boolean affectsAnyTaskOf(TaskCatalog catalog) {
    TaskCatalog edited = catalog.asOfEdit(number);
    return isFullRepair() || taskIds.stream().anyMatch(id -> edited.find(id).isPresent());
  }
}
