package dev.baton.persistence.account;

import dev.baton.domain.account.Attempt;
import dev.baton.domain.account.TaskProgress;
import dev.baton.domain.task.TaskId;
import dev.baton.persistence.common.ColumnCodec;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The JSON format of {@code standings.attempt_state}. The column is null for a first attempt that
 * has no other attempts and no renewal. Instants are epoch milliseconds.
 *
 * @param validUntil copied from the completions of all attempts, for the filters of reports
 */
record StoredAttemptState(
    int cycle, long startedAt, Map<String, Long> renewals, Optional<Long> validUntil) {
  private static final StoredAttemptState FIRST =
      new StoredAttemptState(1, 0, Map.of(), Optional.empty());

  static @Nullable String serialize(TaskProgress progress) {
    Attempt attempt = progress.attempt();
    if (attempt.equals(Attempt.FIRST) && progress.pastAttempts().isEmpty()) {
      return null;
    }
    Map<String, Long> renewals = new TreeMap<>();
    attempt.renewals().forEach((source, at) -> renewals.put(source.serialize(), at.toEpochMilli()));
    return ColumnCodec.JSON.writeValueAsString(
        new StoredAttemptState(
            attempt.cycle(),
            attempt.startedAt().toEpochMilli(),
            renewals,
            progress.findValidUntil().map(Instant::toEpochMilli)));
  }

  static StoredAttemptState deserialize(@Nullable String json) {
    return json == null ? FIRST : ColumnCodec.JSON.readValue(json, StoredAttemptState.class);
  }

  Attempt toAttempt(int number) {
    Map<TaskId, Instant> renewalsByTask = new HashMap<>();
    renewals.forEach(
        (source, at) -> renewalsByTask.put(TaskId.parse(source), Instant.ofEpochMilli(at)));
    return new Attempt(number, cycle, Instant.ofEpochMilli(startedAt), renewalsByTask);
  }
}
