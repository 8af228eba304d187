package dev.baton.domain.account;

import dev.baton.domain.task.TaskId;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Identifies one of a user's attempts at a task period. An attempt is completed at most once. A
 * repeat, a renewal or a revocation starts the next.
 *
 * @param number counts from 1, in the order in which the attempts were recorded
 * @param cycle incremented by each renewal. A task pays up to its {@code max_completions_per_user}
 *     in each cycle.
 * @param startedAt work from before this instant does not count
 * @param renewals when the next cycle starts, by the task whose expiry causes that: this task, or a
 *     course that contains it
 */
public record Attempt(int number, int cycle, Instant startedAt, Map<TaskId, Instant> renewals) {
  public static final Attempt FIRST = new Attempt(1, 1, Instant.EPOCH, Map.of());

  /** The cycle of an imported attempt that was never the current one. */
  static final int HISTORY_CYCLE = 0;

  public Attempt {
    renewals = Map.copyOf(renewals);
  }

  public Optional<Instant> findNextRenewal() {
    return renewals.isEmpty() ? Optional.empty() : Optional.of(Collections.min(renewals.values()));
  }

  /** Returns true if a renewal is due at {@code now}, so that this attempt has ended. */
  public boolean isRenewalDue(Instant now) {
    return findNextRenewal().filter(renewal -> !renewal.isAfter(now)).isPresent();
  }

  /**
   * Returns a copy in which the renewal that {@code source} causes is set to {@code at}, or removed
   * if that is empty.
   */
  Attempt withRenewal(TaskId source, Optional<Instant> at) {
    Map<TaskId, Instant> changed = new HashMap<>(renewals);
    changed.compute(source, (_, _) -> at.orElse(null));
    return new Attempt(number, cycle, startedAt, changed);
  }

  Attempt withNumber(int other) {
    return new Attempt(other, cycle, startedAt, renewals);
  }

  /** Returns a copy that starts no earlier than {@code at}. */
  Attempt postponeStart(Instant at) {
    return new Attempt(number, cycle, at.isAfter(startedAt) ? at : startedAt, renewals);
  }

  /** Returns a copy in the cycle that its next renewal starts. */
  Attempt advanceCycle() {
    Instant at = findNextRenewal().orElseThrow();
    Map<TaskId, Instant> later = new HashMap<>(renewals);
    later.values().removeIf(at::equals);
    return new Attempt(number, cycle + 1, startedAt, later).postponeStart(at);
  }
}
