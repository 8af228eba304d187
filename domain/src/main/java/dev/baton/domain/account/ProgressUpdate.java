package dev.baton.domain.account;

import dev.baton.domain.evaluator.BeatEvaluator;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.ItemTracks;
import dev.baton.domain.evidence.Span;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.presence.PresenceHistory;
import dev.baton.domain.presence.PresenceSchedule;
import dev.baton.domain.presence.PresenceState;
import dev.baton.domain.task.CaseId;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskPeriod;
import dev.baton.domain.time.TaskCalendar;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The evidence that a session adds to one period of its task.
 *
 * @param task the task with the rules that govern that period
 * @param presenceState the session's presence checks, if the task has a presence policy
 */
public record ProgressUpdate(
    Task task,
    TaskPeriod taskPeriod,
    CaseId caseId,
    Evidence evidence,
    Optional<PresenceState> presenceState) {

  /** Returns an update for the period that contains {@code day}. */
  public static ProgressUpdate of(
      Task task, TaskCalendar calendar, LocalDate day, CaseId caseId, Evidence evidence) {
    return new ProgressUpdate(
        task.forPeriod(day, calendar), task.getPeriodOn(day), caseId, evidence, Optional.empty());
  }

  /**
   * Returns a copy with the presence checks of {@code sessionState}, if the task has a presence
   * policy.
   */
  public ProgressUpdate withPresenceState(
      Optional<PresenceState> sessionState, TaskCalendar calendar, long seed) {
    return new ProgressUpdate(
        task,
        taskPeriod,
        caseId,
        evidence,
        task.definition()
            .presencePolicy()
            .map(policy -> {
              Instant lastInstant =
                  task.getWindow()
                      .clampToEnd(
                          calendar
                              .getPeriodEnd(task.getCadence(), taskPeriod.periodStart())
                              .minusMillis(1));
              return PresenceState.fromSession(
                  new PresenceSchedule(policy, taskPeriod, seed),
                  sessionState,
                  lastInstant.plusMillis(1));
            }));
  }

  /**
   * Drops the {@code excluded} time, and what the evaluator observed during it. A track is taken to
   * advance evenly with the time, as the position in a recording does. Item tracks contain
   * instants, so {@link #mergeInto} restricts them exactly.
   */
  ProgressUpdate dropTime(Spans excluded) {
    Spans time = evidence.time();
    Spans dropped = time.intersection(excluded);
    if (dropped.isEmpty()) {
      return this;
    }
    Map<String, Spans> tracks = new HashMap<>(evidence.tracks());
    tracks.replaceAll((name, track) -> {
      if (ItemTracks.isItemTrack(name)) {
        return track;
      }
      double scale = (double) track.total() / time.total();
      Spans kept = track;
      for (Span span : dropped.list()) {
        long offset = time.intersection(Spans.of(0, span.from())).total();
        kept =
            kept.minus(
                track
                    .lowest(Math.round((offset + span.length()) * scale))
                    .minus(track.lowest(Math.round(offset * scale))));
      }
      return kept;
    });
    return withEvidence(new Evidence(tracks).with(Evidence.TIME, time.minus(dropped)));
  }

  /**
   * Returns {@code saved} with this evidence and these checks merged in. An instant counts only for
   * the case and the item that save it first.
   */
  TaskProgress mergeInto(TaskProgress saved) {
    Spans newTime = evidence.time().minus(saved.evidence().time());
    Evidence added =
        task.getEvaluator() instanceof BeatEvaluator evaluator
            ? ItemTracks.restrictItemTracks(evidence, newTime)
                .union(evaluator.observeSaved(caseId.value(), newTime))
            : evidence;
    PresenceHistory presenceHistory =
        task.definition().presencePolicy().isEmpty()
            ? saved.presenceHistory().disable()
            : presenceState.map(PresenceState::history).orElse(saved.presenceHistory());
    return saved
        .withEvidence(task.getEvaluator().merge(saved.evidence(), added))
        .withPresenceHistory(presenceHistory);
  }

  ProgressUpdate withTime(Spans time) {
    return withEvidence(evidence.with(Evidence.TIME, time));
  }

  public ProgressUpdate withEvidence(Evidence other) {
    return new ProgressUpdate(task, taskPeriod, caseId, other, presenceState);
  }
}
