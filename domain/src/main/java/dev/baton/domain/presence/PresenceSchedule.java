package dev.baton.domain.presence;

import dev.baton.domain.evidence.Spans;
import dev.baton.domain.task.PresencePolicy;
import dev.baton.domain.task.TaskPeriod;
import dev.baton.domain.time.TimeWindow;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Determines when the presence checks of one task period are due. The schedule is derived from a
 * secret {@code seed}, so all of a user's sessions get the same checks, and no token contains the
 * due times.
 */
public record PresenceSchedule(PresencePolicy policy, TaskPeriod taskPeriod, long seed) {

  /**
   * Returns the id that an answer must contain. The client cannot predict it before the check is
   * issued.
   */
  public String getCheckId(PresenceCheck check) {
    return Long.toString(deriveSecret("id", check.dueAtMs()), 36);
  }

  /**
   * Adds the next check, not yet issued, if {@code credited} has reached it and no other check is
   * pending.
   */
  PresenceHistory addDueCheck(PresenceHistory history, long credited) {
    PresenceCheck next = getNextCheck(history);
    return history.findPendingCheck().isEmpty() && next.dueAtMs() <= credited
        ? history.mergeChecks(List.of(next))
        : history;
  }

  /**
   * Returns the part of {@code requestedTime} that may be credited in addition to {@code saved}.
   * Independent sessions could each stop just before a check, so the limit is enforced here on
   * their union: the time before a check's answer extends at most one {@code maxGap} and one answer
   * timeout past its due time.
   */
  Spans getAllowedTime(Spans requestedTime, Spans saved, PresenceHistory history, Duration maxGap) {
    Spans newTime = requestedTime.minus(saved);
    Spans beforeLastAnswer = Spans.NONE;
    for (PresenceCheck check : history.mergeChecks(List.of(getNextCheck(history))).checks()) {
      Spans beforeAnswer = check.getTimeBeforeAnswer();
      if (!newTime.intersection(beforeAnswer).isEmpty()) {
        // A check is issued by the first heartbeat after its due time or, if another check was
        // pending, when that one is answered.
        long latestAskedMs =
            Math.max(
                check.dueAtMs() + maxGap.toMillis(),
                saved.union(newTime).intersection(beforeLastAnswer).total());
        long remainingMs =
            latestAskedMs
                + Duration.between(check.askedAt(), check.expiresAt()).toMillis()
                - saved.intersection(beforeAnswer).total();
        newTime = newTime.minus(check.getOverdueTime());
        newTime =
            newTime
                .minus(beforeAnswer)
                .union(newTime.intersection(beforeAnswer).lowest(remainingMs));
      }
      beforeLastAnswer = beforeAnswer;
    }
    return newTime;
  }

  private PresenceCheck getNextCheck(PresenceHistory history) {
    long scheduledUntilMs = history.getScheduledUntilMs();
    long intervalIndex = scheduledUntilMs / policy.interval().toMillis();
    long dueAtMs = getDueAtMs(intervalIndex);
    return createCheck(
        dueAtMs > scheduledUntilMs ? dueAtMs : getDueAtMs(intervalIndex + 1), TimeWindow.NEVER);
  }

  PresenceCheck createCheck(long dueAtMs, Instant askedAt) {
    return new PresenceCheck(
        dueAtMs, askedAt, askedAt.plus(policy.answerTimeout()), Optional.empty());
  }

  private long getDueAtMs(long intervalIndex) {
    long intervalMs = policy.interval().toMillis();
    return intervalIndex * intervalMs + 1 + deriveSecret("point", intervalIndex) % intervalMs;
  }

  private long deriveSecret(String purpose, long number) {
    String name =
        seed
            + " "
            + taskPeriod.task()
            + " "
            + taskPeriod.periodStart()
            + " "
            + purpose
            + " "
            + number;
    return Spans.named(name).edges()[0];
  }
}
