package dev.baton.domain.account;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import dev.baton.domain.evaluator.Event;
import dev.baton.domain.evaluator.EventEvaluator;
import dev.baton.domain.evaluator.Trigger;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.task.TaskPeriod;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Dispatches one event to each task that listens to its name, in the period in which it occurred.
 */
final class EventDispatch {
  private final Account account;
  private final Event event;
  private final Trigger trigger;
  private final SortedMap<TaskKey, EventResult.SkipReason> skipped =
      new TreeMap<>(comparing(TaskKey::value));
  private final Set<TaskKey> tasksWithoutEvidence = new HashSet<>();

  /** A task that is open for the event, with the rules of its period and its progress before it. */
  private record Recipient(Task task, TaskPeriod taskPeriod, TaskProgress before) {}

  EventDispatch(Account account, Event event) {
    this.account = account;
    this.event = event;
    this.trigger = Trigger.event(event.name());
  }

  /** Evidence merges by union, so a repeated event adds nothing to a task that has counted it. */
  EventResult dispatch(ProgressPropagator propagator, boolean isDuplicate) {
    TaskCatalog catalog = account.getCatalog();
    catalog.getGraph().findListeners(Trigger.UNKNOWN).stream()
        .filter(task ->
            task.definition().enabled() && task.getEvaluator().trigger().equals(Trigger.UNKNOWN))
        .forEach(task -> skipped.put(task.getKey(), EventResult.SkipReason.CANNOT_RUN));
    List<Recipient> recipients =
        catalog.getGraph().findListeners(trigger).stream()
            .flatMap(task -> findRecipient(task).stream())
            .toList();
    for (Recipient recipient : recipients) {
      propagator.schedule(
          recipient.taskPeriod,
          progress -> progress.deferObservation(observeEvent(recipient.task)));
    }
    propagator.run();

    Set<TaskKey> failed =
        AccountEvent.filterByType(account.getEvents(), AccountEvent.EvaluatorFailed.class)
            .map(AccountEvent.EvaluatorFailed::task)
            .collect(toSet());
    AccountSnapshot snapshot = account.getSnapshot();
    int countedTaskCount = 0;
    for (Recipient recipient : recipients) {
      Task task = recipient.task;
      if (failed.contains(task.getKey())) {
        skipped.put(task.getKey(), EventResult.SkipReason.EVALUATOR_FAILED);
      } else if (tasksWithoutEvidence.contains(task.getKey())) {
        skipped.put(task.getKey(), EventResult.SkipReason.NO_EVIDENCE);
      } else if (!Prerequisites.findUnlockedTime(snapshot, task, recipient.taskPeriod)
          .contains(event.occurredAt())) {
        skipped.put(task.getKey(), EventResult.SkipReason.LOCKED);
      } else if (isDuplicate
          && hasSameEvidence(
              recipient.before, snapshot.getProgress(task, recipient.taskPeriod.periodStart()))) {
        skipped.put(task.getKey(), EventResult.SkipReason.ALREADY_COUNTED);
      } else {
        countedTaskCount++;
      }
    }
    return new EventResult(
        countedTaskCount,
        skipped.entrySet().stream()
            .map(entry -> new EventResult.SkippedTask(entry.getKey(), entry.getValue()))
            .toList());
  }

  private Observation observeEvent(Task task) {
    Evidence evidence = task.getEvaluatorAs(EventEvaluator.class).observe(event);
    if (evidence.isEmpty()) {
      tasksWithoutEvidence.add(task.getKey());
    }
    return new Observation(event.occurredAt(), evidence);
  }

  private Optional<Recipient> findRecipient(Task current) {
    AccountSnapshot snapshot = account.getSnapshot();
    TaskPeriod taskPeriod =
        current.getPeriodOn(snapshot.profile().getCalendar(current).getDateAt(event.occurredAt()));
    Task task = snapshot.getTaskFor(current, taskPeriod);
    boolean listensInPeriod = task.getEvaluator().trigger().equals(trigger);
    if (listensInPeriod && task.isOpenAt(event.occurredAt())) {
      TaskProgress progress = snapshot.getProgress(current, taskPeriod.periodStart());
      if (event.occurredAt().isBefore(progress.attempt().startedAt())) {
        skipped.put(task.getKey(), EventResult.SkipReason.BEFORE_ATTEMPT);
      } else if (snapshot.isBlockedByBudget(task, progress)) {
        skipped.put(task.getKey(), EventResult.SkipReason.BUDGET_SPENT);
      } else {
        return Optional.of(new Recipient(task, taskPeriod, progress));
      }
      return Optional.empty();
    }
    if (listensInPeriod || current.getEvaluator().trigger().equals(trigger)) {
      skipped.put(task.getKey(), getUnavailableReason(task));
    }
    return Optional.empty();
  }

  private static boolean hasSameEvidence(TaskProgress before, TaskProgress after) {
    return before.evidence().equals(after.evidence())
        && before.attempt().number() == after.attempt().number();
  }

  private static EventResult.SkipReason getUnavailableReason(Task task) {
    if (!task.definition().enabled()) {
      return EventResult.SkipReason.DISABLED;
    }
    return task.isEnabled() ? EventResult.SkipReason.NOT_OPEN : EventResult.SkipReason.CANNOT_RUN;
  }
}
