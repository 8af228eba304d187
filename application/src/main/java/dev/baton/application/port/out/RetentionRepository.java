package dev.baton.application.port.out;

import dev.baton.application.model.ClockCheck;
import dev.baton.domain.task.TaskId;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;

/**
 * Deletes old history. Each deletion processes one small batch, and returns true if more rows may
 * remain.
 */
public interface RetentionRepository {
  boolean deleteSpansBefore(Instant cutoff);

  /**
   * Deletes only the ids of events with an explicit time. A duplicate of any other event could not
   * be detected without its id.
   */
  boolean deleteEventIdsBefore(Instant cutoff);

  /**
   * For the periods of {@code task} that start before {@code cutoff}, deletes the incomplete ones,
   * and the presence checks of the completed ones.
   */
  boolean prunePeriodsBefore(TaskId task, LocalDate cutoff);

  /** Deletes the deliveries older than {@code cutoff} whose automatic retries have ended. */
  boolean deleteDeadDeliveriesBefore(Instant cutoff);

  /**
   * Makes {@link #prunePeriodsBefore} visit every period again, including those that it has passed.
   */
  void resetPruningCheckpoints();

  /** Returns the time of the newest span, ledger entry or event that has an explicit time. */
  Optional<Instant> findLatestRecordTime();

  Optional<ClockCheck> findClockCheck();

  void saveClockCheck(ClockCheck check);
}
