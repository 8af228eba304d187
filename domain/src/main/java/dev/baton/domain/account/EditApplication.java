package dev.baton.domain.account;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;

import dev.baton.domain.evaluator.CompositeEvaluator;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskEdit;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskPeriod;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Applies one edit to one account, with the tasks as that edit left them. */
final class EditApplication {
  private final Account account;
  private final TaskEdit edit;
  private final TaskCatalog catalog;
  private final Instant now;

  EditApplication(Account account, TaskEdit edit, Instant now) {
    this.account = account;
    this.edit = edit;
    this.catalog = account.getCatalog().asOfEdit(edit.number());
    this.now = now;
  }

  void apply() {
    account.applyDueRenewals(edit.at());
    if (edit.isFullRepair()) {
      repairAll();
      return;
    }
    ProgressPropagator propagator = createPropagator(edit.at());
    for (Task task : edit.getTasks(catalog)) {
      TaskPeriod taskPeriod =
          task.getPeriodOn(account.getProfile().getCalendar(task).getDateAt(edit.at()));
      Spans removedTime = findTimeOfRemovedMembers(task, taskPeriod);
      propagator.schedule(
          taskPeriod,
          progress ->
              progress.isDone()
                  ? progress
                  : progress.withEvidence(
                      progress
                          .evidence()
                          .with(Evidence.TIME, progress.evidence().time().minus(removedTime))));
      catalog.getGraph().findAncestors(task, edit.at()).stream()
          .filter(Task::isEnabled)
          .forEach(composite -> propagator.schedule(composite, edit.at()));
    }
    propagator.run();
  }

  /** Corrects every completion, and then evaluates each task in the periods since its last edit. */
  private void repairAll() {
    List<TaskProgress> progressList =
        List.copyOf(account.getSnapshot().progressByPeriod().values());
    ProgressPropagator corrections = createPropagator(edit.at());
    progressList.stream()
        .filter(TaskProgress::isDone)
        .forEach(progress -> corrections.schedule(progress.taskPeriod(), Function.identity()));
    corrections.run();

    Map<TaskId, List<TaskPeriod>> taskPeriods =
        progressList.stream()
            .filter(progress -> !progress.isDone())
            .map(TaskProgress::taskPeriod)
            .collect(groupingBy(TaskPeriod::task));
    List<Task> tasks =
        catalog
            .streamAll()
            .filter(task ->
                taskPeriods.containsKey(task.id())
                    || task.getEvaluator() instanceof CompositeEvaluator)
            .sorted(comparingInt(task -> catalog.getGraph().getTopologicalRank(task.id())))
            .toList();
    for (Task task : tasks) {
      ProgressPropagator propagator = createPropagator(task.getEditedAt());
      taskPeriods
          .getOrDefault(task.id(), List.of())
          .forEach(taskPeriod -> propagator.schedule(taskPeriod, Function.identity()));
      propagator.schedule(task, task.getEditedAt());
      propagator.schedule(task, edit.at());
      propagator.run();
    }
  }

  private Spans findTimeOfRemovedMembers(Task task, TaskPeriod taskPeriod) {
    Set<String> removed =
        new HashSet<>(
            catalog
                .asOfEdit(edit.number() - 1)
                .find(task.id())
                .map(Task::getMemberKeys)
                .orElse(List.of()));
    task.getMemberKeys().forEach(removed::remove);
    AccountSnapshot snapshot = account.getSnapshot().withCatalog(catalog);
    return Spans.unionOf(
        snapshot.listDescendantProgress(removed, snapshot.getPeriodEnd(task, taskPeriod)).stream()
            .map(progress -> progress.evidence().time())
            .toList());
  }

  private ProgressPropagator createPropagator(Instant editedAt) {
    return new ProgressPropagator(
        account, catalog, editedAt, now, Optional.of(editedAt), Optional.empty());
  }
}
