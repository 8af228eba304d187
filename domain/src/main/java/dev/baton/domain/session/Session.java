package dev.baton.domain.session;

import dev.baton.domain.account.AccountSnapshot;
import dev.baton.domain.account.CompletionStatus;
import dev.baton.domain.evaluator.BeatEvaluator;
import dev.baton.domain.evaluator.Interval;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Totals;
import dev.baton.domain.task.Task;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The immutable state in a session token. Each heartbeat produces a new instance, without accessing
 * storage.
 *
 * @param readings the readings of the last heartbeat that the evaluator retains
 * @param saveFailedAt when the last save failed, or the epoch if it succeeded
 */
public record Session(
    SessionIdentity identity,
    ProgressSnapshot snapshot,
    PendingEvidence pending,
    Instant lastHeartbeatAt,
    Readings readings,
    Instant saveFailedAt,
    SessionPresence presence) {
  private static final Duration DUE_CHECK_DELAY = Duration.ofMillis(250);

  /** Returns a session with no pending evidence, as after a start or a save. */
  public static Session from(
      SessionIdentity identity, ProgressSnapshot snapshot, Instant at, Readings readings) {
    Readings remembered = readings.only(snapshot.getEvaluator().remembered());
    return new Session(
        identity,
        snapshot,
        PendingEvidence.NONE,
        at,
        remembered,
        Instant.EPOCH,
        SessionPresence.NONE);
  }

  /**
   * Returns a session with no pending evidence from {@code account}, whose presence checks are
   * derived from the secret {@code seed}.
   */
  public static Session of(
      SessionIdentity identity,
      Task task,
      AccountSnapshot account,
      long seed,
      Instant at,
      Readings readings) {
    ProgressSnapshot snapshot = ProgressSnapshot.of(task, identity.caseId(), readings, account, at);
    return new Session(
        identity,
        snapshot,
        PendingEvidence.NONE,
        at,
        readings.only(snapshot.getEvaluator().remembered()),
        Instant.EPOCH,
        SessionPresence.load(task, account, seed, at));
  }

  /**
   * Credits the time since the last heartbeat, if it is creditable. The session must not have
   * expired.
   */
  public Session applyHeartbeat(Heartbeat heartbeat, Instant now) {
    // Going back by up to maxGap may be clock skew between nodes, and that time must not be
    // credited twice. A larger difference means that the clock was set back.
    boolean steppedBack =
        now.isBefore(lastHeartbeatAt.minus(snapshot.configuredEvaluator().getMaxGap()));
    Instant at = now.isAfter(lastHeartbeatAt) || steppedBack ? now : lastHeartbeatAt;
    PendingEvidence updatedPending =
        classifyGap(heartbeat, now).isCreditable() && !steppedBack && !isBlockedOnlyByCheck()
            ? pending.addInterval(
                new Interval(lastHeartbeatAt, at, readings, heartbeat.readings()), snapshot)
            : pending;
    Readings remembered = heartbeat.readings().only(snapshot.getEvaluator().remembered());
    SessionPresence updatedPresence =
        presence.advance(
            heartbeat,
            lastHeartbeatAt,
            at,
            snapshot.getLowerBound(updatedPending.current()).time());
    return new Session(
        identity,
        // Only storage has the time that was saved for another item.
        ItemTimePolicy.entersItem(snapshot.getEvaluator(), readings, remembered)
            ? snapshot.withMilestoneDue()
            : snapshot,
        updatedPending,
        at,
        remembered,
        steppedBack ? Instant.EPOCH : saveFailedAt,
        updatedPresence);
  }

  /**
   * Returns the outcome for the gap before {@code heartbeat}. Time spent waiting for a failed save
   * does not count towards the gap limit.
   */
  public HeartbeatOutcome classifyGap(Heartbeat heartbeat, Instant now) {
    Optional<HeartbeatOutcome> overdue = presence.findOverdueOutcome(heartbeat, now);
    if (overdue.isPresent()) {
      return overdue.get();
    }
    if (heartbeat.resume()) {
      return HeartbeatOutcome.RESUMED;
    }
    Instant respondedAt = saveFailedAt.isAfter(lastHeartbeatAt) ? saveFailedAt : lastHeartbeatAt;
    if (now.isAfter(respondedAt.plus(snapshot.configuredEvaluator().getMaxGap()))) {
      return HeartbeatOutcome.GAP_EXCEEDED;
    }
    return now.isBefore(lastHeartbeatAt)
            || snapshot.mayContain(now)
            || pending.getTimeSpans().contains(now)
        ? HeartbeatOutcome.CLOCK_BEHIND
        : HeartbeatOutcome.CREDITED;
  }

  /** Returns the time that was credited between {@code before} and this session. */
  public Duration getTimeCreditedSince(Session before) {
    return pending.getTotalTime().minus(before.pending.getTotalTime());
  }

  /**
   * Returns the session to continue with after a failed save. It keeps as much pending evidence as
   * fits in the token.
   */
  public Session recordFailedSave(Session before, Instant failedAt) {
    boolean overflows =
        before.pending.isFull() && pending.getSpanCount() > before.pending.getSpanCount();
    return new Session(
        identity,
        snapshot,
        overflows ? before.pending : pending,
        lastHeartbeatAt,
        readings,
        failedAt,
        presence);
  }

  /** Returns the current period's completion, according to the token's snapshot. */
  public Optional<ProgressSnapshot.CompletionInfo> findCompletion() {
    return isSnapshotStale() ? Optional.empty() : snapshot.completion();
  }

  public CompletionStatus getCompletionStatus() {
    return findCompletion().isPresent() ? CompletionStatus.DONE : CompletionStatus.TODO;
  }

  /** Returns the sum of the saved and the pending time for this task and period. */
  public Duration getAccumulatedTime() {
    return getGuaranteedTotals().time();
  }

  public Progress getProgress() {
    Progress progress = snapshot.getEvaluator().progress(getGuaranteedTotals());
    return findCompletion().filter(completion -> !completion.waived()).isPresent()
        ? progress.full()
        : progress;
  }

  /** Returns a third of the maximum gap, so that one lost heartbeat loses no time. */
  public Duration getHeartbeatInterval() {
    return Duration.ofMillis(snapshot.configuredEvaluator().getMaxGap().toMillis() / 3);
  }

  /**
   * Returns the heartbeat interval, or a shorter delay if the target or a milestone is reached
   * sooner.
   */
  public Duration getNextHeartbeatDelay() {
    Duration defaultDelay =
        presence.isCheckDue()
            ? Collections.min(List.of(DUE_CHECK_DELAY, getHeartbeatInterval()))
            : getHeartbeatInterval();
    return Stream.concat(
            snapshot.getEvaluator().timeLeft(getGuaranteedTotals()).stream(),
            findTimeToMilestone().stream())
        .filter(remaining ->
            findCompletion().isEmpty()
                && remaining.toMillis() > 0
                && remaining.compareTo(defaultDelay) < 0)
        .min(Duration::compareTo)
        .orElse(defaultDelay);
  }

  /** Returns true if a save might complete the task. Only the save determines whether it does. */
  public boolean mayReachTarget() {
    BeatEvaluator evaluator = snapshot.getEvaluator();
    return (snapshot.completion().isEmpty()
            && evaluator.progress(snapshot.getUpperBound(pending.current())).reached())
        || (!pending.nextPeriod().isEmpty() && evaluator.progress(pending.nextPeriod()).reached());
  }

  /** Returns true if a save is needed to evaluate a milestone, such as the time of one item. */
  public boolean isMilestoneDue() {
    return findTimeToMilestone().filter(remaining -> remaining.toMillis() <= 0).isPresent();
  }

  /**
   * Returns true if the target is reached but a check is pending. Crediting more time would only
   * trigger more checks.
   */
  private boolean isBlockedOnlyByCheck() {
    return presence.blocksCompletion() && getProgress().reached();
  }

  /**
   * Returns the time remaining until the next milestone, or empty while a presence check is
   * pending.
   */
  Optional<Duration> findTimeToMilestone() {
    return snapshot
        .timeToMilestone()
        .filter(required -> !presence.blocksCompletion())
        .map(required -> required.minus(pending.getTotalTime()));
  }

  boolean isSnapshotStale() {
    return !lastHeartbeatAt.isBefore(snapshot.validUntil());
  }

  /** Returns a lower bound of the totals after a save. They are zero once the snapshot is stale. */
  private Totals getGuaranteedTotals() {
    if (isSnapshotStale()) {
      return Evidence.NONE.totals();
    }
    Totals totals = snapshot.getLowerBound(pending.current());
    return snapshot.completion().isPresent() ? snapshot.getEvaluator().whenDone(totals) : totals;
  }
}
