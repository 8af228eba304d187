package dev.baton.domain.presence;

import dev.baton.domain.task.PresencePolicy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The presence checks of one user, task and period, in order. As with evidence, merging them is
 * commutative and idempotent.
 *
 * @param interval the check interval that was last in force, or zero
 * @param exemptUntilMs the credited time up to which no check is due, because it was earned under
 *     another policy
 */
public record PresenceHistory(Duration interval, long exemptUntilMs, List<PresenceCheck> checks) {
  public static final PresenceHistory NONE = new PresenceHistory(Duration.ZERO, 0, List.of());

  /** Returns the first unanswered check. */
  public Optional<PresenceCheck> findPendingCheck() {
    return checks.stream().filter(PresenceCheck::isPending).findFirst();
  }

  /** Returns the checks that the user has been asked. */
  public List<PresenceCheck> listAsked() {
    return checks.stream().filter(PresenceCheck::isAsked).toList();
  }

  /**
   * Returns the history for a task that no longer has a presence policy: only the issued checks
   * remain.
   */
  public PresenceHistory disable() {
    return new PresenceHistory(Duration.ZERO, 0, listAsked());
  }

  PresenceHistory mergeChecks(List<PresenceCheck> added) {
    Map<Long, PresenceCheck> merged = new TreeMap<>();
    Stream.concat(checks.stream(), added.stream())
        .forEach(check -> merged.merge(check.dueAtMs(), check, PresenceCheck::merge));
    return new PresenceHistory(interval, exemptUntilMs, List.copyOf(merged.values()));
  }

  /**
   * Applies {@code policy}. If its interval has changed, no new check is due within the time
   * already {@code credited}.
   */
  PresenceHistory applyPolicy(PresencePolicy policy, long credited) {
    return interval.equals(policy.interval())
        ? this
        : new PresenceHistory(policy.interval(), credited, checks);
  }

  /** Returns the credited time, in milliseconds, up to which no further check is due. */
  long getScheduledUntilMs() {
    return checks.isEmpty() ? exemptUntilMs : Math.max(exemptUntilMs, checks.getLast().dueAtMs());
  }
}
