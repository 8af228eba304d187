package dev.baton.web.out.token;

import dev.baton.domain.presence.PresenceCheck;
import dev.baton.domain.presence.PresenceHistory;
import dev.baton.domain.presence.PresenceSchedule;
import dev.baton.domain.presence.PresenceState;
import dev.baton.domain.task.PresencePolicy;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskPeriod;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Encodes a session's presence state in its token. The seed is omitted, so the token reveals only
 * checks that have already been issued. Instants are encoded as offsets from {@code
 * lastHeartbeatMillis}.
 */
final class PresenceStateCodec {
  private PresenceStateCodec() {}

  static void write(PresenceState state, long lastHeartbeatMillis, VarintWriter writer) {
    PresenceSchedule schedule = state.schedule();
    writer
        .writeLong(schedule.policy().interval().toMillis())
        .writeLong(schedule.policy().answerTimeout().toMillis());
    writer
        .writeLong(schedule.taskPeriod().periodStart().toEpochDay())
        .writeLong(state.history().exemptUntilMs());
    writer.writeLong(state.history().checks().size());
    for (PresenceCheck check : state.history().checks()) {
      writer
          .writeLong(check.dueAtMs())
          .writeLong(check.askedAt().toEpochMilli() - lastHeartbeatMillis);
      writer
          .writeLong(check.expiresAt().toEpochMilli() - lastHeartbeatMillis)
          .writeBoolean(check.answeredAt().isPresent());
      check
          .answeredAt()
          .ifPresent(
              answeredAt -> writer.writeLong(answeredAt.toEpochMilli() - lastHeartbeatMillis));
    }
    writer.writeBoolean(state.dirty());
  }

  /** Returns the state as a function of its task, whose generation comes later in the token. */
  static Function<TaskId, PresenceState> read(
      VarintReader reader, long lastHeartbeatMillis, long seed) {
    Supplier<Instant> readInstant =
        () -> Instant.ofEpochMilli(lastHeartbeatMillis + reader.readLong());
    PresencePolicy policy =
        new PresencePolicy(
            Duration.ofMillis(reader.readLong()), Duration.ofMillis(reader.readLong()));
    LocalDate periodStart = LocalDate.ofEpochDay(reader.readLong());
    long floor = reader.readLong();
    List<PresenceCheck> checks = new ArrayList<>();
    for (long remaining = reader.readLong(); remaining > 0; remaining--) {
      checks.add(
          new PresenceCheck(
              reader.readLong(),
              readInstant.get(),
              readInstant.get(),
              reader.readBoolean() ? Optional.of(readInstant.get()) : Optional.empty()));
    }
    PresenceHistory history = new PresenceHistory(policy.interval(), floor, checks);
    boolean isDirty = reader.readBoolean();
    return task ->
        new PresenceState(
            new PresenceSchedule(policy, new TaskPeriod(task, periodStart), seed),
            history,
            isDirty);
  }
}
