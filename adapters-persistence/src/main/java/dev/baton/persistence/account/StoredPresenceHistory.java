package dev.baton.persistence.account;

import dev.baton.domain.presence.PresenceCheck;
import dev.baton.domain.presence.PresenceHistory;
import dev.baton.persistence.common.ColumnCodec;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The JSON column format of a presence history. Instants are epoch milliseconds. */
record StoredPresenceHistory(long everyMs, long floor, List<StoredCheck> checks) {
  record StoredCheck(long point, long asked, long expires, Optional<Long> answered) {}

  /** Returns null for an empty history, which is what most progress records have. */
  static @Nullable String serialize(PresenceHistory checks) {
    List<StoredCheck> mappedChecks =
        checks.checks().stream()
            .map(check ->
                new StoredCheck(
                    check.dueAtMs(),
                    check.askedAt().toEpochMilli(),
                    check.expiresAt().toEpochMilli(),
                    check.answeredAt().map(Instant::toEpochMilli)))
            .toList();
    return checks.equals(PresenceHistory.NONE)
        ? null
        : ColumnCodec.JSON.writeValueAsString(
            new StoredPresenceHistory(
                checks.interval().toMillis(), checks.exemptUntilMs(), mappedChecks));
  }

  static PresenceHistory deserialize(@Nullable String json) {
    if (json == null) {
      return PresenceHistory.NONE;
    }
    StoredPresenceHistory stored = ColumnCodec.JSON.readValue(json, StoredPresenceHistory.class);
    List<PresenceCheck> mappedChecks =
        stored.checks.stream()
            .map(check ->
                new PresenceCheck(
                    check.point,
                    Instant.ofEpochMilli(check.asked),
                    Instant.ofEpochMilli(check.expires),
                    check.answered.map(Instant::ofEpochMilli)))
            .toList();
    return new PresenceHistory(Duration.ofMillis(stored.everyMs), stored.floor, mappedChecks);
  }
}
