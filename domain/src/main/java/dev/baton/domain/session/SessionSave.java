package dev.baton.domain.session;

import dev.baton.domain.account.Account;
import dev.baton.domain.account.AccountSnapshot;
import dev.baton.domain.account.ProgressUpdate;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.ItemTracks;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.task.AccountFetchPlan;
import dev.baton.domain.task.AccountFetchPlanner;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskPeriod;
import dev.baton.domain.time.TaskCalendar;
import dev.baton.domain.time.TimeWindow;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/**
 * Saves a session's pending evidence and presence checks to its user's account. The operation is
 * idempotent.
 *
 * @param seed the secret from which the account's presence checks are derived
 */
public record SessionSave(Session session, long seed, Instant now) {
  /**
   * Returns the fetch plan for {@link #applyTo}. After the clock is set back, pending time can be
   * later than the last heartbeat.
   */
  public AccountFetchPlan createFetchPlan(TaskCatalog catalog) {
    Task task = catalog.getTask(session.identity().task());
    Spans affectedTime =
        session.pending().getTimeSpans().union(Spans.at(session.lastHeartbeatAt().toEpochMilli()));
    for (TaskPeriod taskPeriod : session.presence().listDirtyPeriods()) {
      // If a presence check is answered after its period, the task is completed at the period's
      // last instant. That is earliest in the easternmost zone.
      Instant earliestEnd =
          task.getCadence()
              .after(taskPeriod.periodStart())
              .map(next -> next.atStartOfDay(ZoneOffset.MAX).toInstant())
              .orElse(TimeWindow.NEVER);
      Instant lastInstant =
          Collections.min(List.of(session.lastHeartbeatAt(), earliestEnd.minusMillis(1)));
      affectedTime =
          affectedTime.union(Spans.at(task.getWindow().clampToEnd(lastInstant).toEpochMilli()));
    }
    return AccountFetchPlanner.forProgress(
        catalog,
        List.of(task),
        affectedTime.findFirstInstant().orElseThrow(),
        affectedTime.findLastInstant().orElseThrow(),
        now);
  }

  /** Credits the session's time to {@code account}, and returns the account. */
  public Account applyTo(Account account) {
    SessionIdentity identity = session.identity();
    if (account.isNew() || account.getProfile().id() != identity.accountId()) {
      throw new BusinessRuleException.SessionInvalidException(
          "This session's user has been erased. Start a new session.");
    }
    Task task = account.getCatalog().getTask(identity.task());
    task.requireCaseAllowed(identity.caseId());
    AccountSnapshot current = account.getSnapshot().asOf(now);
    // A token brings no work and no presence check into an attempt that started after its snapshot.
    account.creditSessionTime(
        createProgressUpdates(task, account.getProfile().getCalendar(task)).stream()
            .filter(update ->
                current.getProgress(task, update.taskPeriod().periodStart()).attempt().number()
                    <= session.snapshot().attempt())
            .toList(),
        now);
    return account;
  }

  private List<ProgressUpdate> createProgressUpdates(Task task, TaskCalendar calendar) {
    List<ProgressUpdate> updates =
        new ArrayList<>(splitByPeriod(task, calendar, session.pending().current()));
    updates.addAll(splitByPeriod(task, calendar, session.pending().nextPeriod()));
    for (TaskPeriod taskPeriod : session.presence().listDirtyPeriods()) {
      updates.add(
          ProgressUpdate.of(
              task,
              calendar,
              taskPeriod.periodStart(),
              session.identity().caseId(),
              Evidence.NONE));
    }
    // An edit of the task since the token's snapshot can have invalidated the evidence.
    return updates.stream()
        .filter(update -> update.task().evidenceVersion() <= session.snapshot().evidenceVersion())
        .map(update ->
            update.withPresenceState(
                session.presence().findState(update.taskPeriod()), calendar, seed))
        .toList();
  }

  /**
   * Splits {@code evidence} by period, and drops time outside the task's window. Evidence other
   * than time and item tracks, such as positions in a video, has no timestamps, so it counts only
   * in a period that contains all of the time, or at the last heartbeat if there is no time.
   */
  private List<ProgressUpdate> splitByPeriod(Task task, TaskCalendar calendar, Evidence evidence) {
    Function<Instant, ProgressUpdate> createUpdateAt =
        instant ->
            ProgressUpdate.of(
                task, calendar, calendar.getDateAt(instant), session.identity().caseId(), evidence);
    List<ProgressUpdate> updates = new ArrayList<>();
    if (evidence.time().isEmpty() && task.getWindow().contains(session.lastHeartbeatAt())) {
      updates.add(createUpdateAt.apply(session.lastHeartbeatAt()));
    }
    Evidence itemTime = evidence.minus(ItemTracks.removeItemTracks(evidence));
    for (Spans remaining = evidence.time(); !remaining.isEmpty(); ) {
      Instant first = remaining.findFirstInstant().orElseThrow();
      Spans period = Spans.between(first, calendar.getNextPeriodStart(task.getCadence(), first));
      ProgressUpdate update = createUpdateAt.apply(first);
      Spans time = remaining.intersection(period).intersection(update.task().getWindow().toSpans());
      if (!time.isEmpty()) {
        updates.add(
            time.equals(evidence.time())
                ? update
                : update.withEvidence(itemTime.with(Evidence.TIME, time)));
      }
      remaining = remaining.minus(period);
    }
    return updates;
  }
}
