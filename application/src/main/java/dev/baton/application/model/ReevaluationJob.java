package dev.baton.application.model;

import dev.baton.domain.task.TaskEdit;
import java.time.Instant;
import java.util.Optional;

/**
 * The background job that applies one edit to every account that it can affect.
 *
 * @param tenantId the tenant whose own tasks were edited, if they all belong to one
 * @param position where its scan of the progress rows continues, or empty if it has not started
 */
public record ReevaluationJob(
    TaskEdit edit,
    Optional<String> tenantId,
    Optional<Position> position,
    Counts counts,
    Optional<Instant> finishedAt) {

  /**
   * The position of the scan.
   *
   * @param taskId the task whose progress rows come next; the first task if empty
   * @param cursor the last scanned progress row of that task
   * @param totalUserCount the number of users who had such progress when the job started
   */
  public record Position(String taskId, Optional<String> cursor, long totalUserCount) {
    public Position moveToTask(String id) {
      return id.equals(taskId) ? this : new Position(id, Optional.empty(), totalUserCount);
    }

    public Position moveAfter(String progressCursor) {
      return new Position(taskId, Optional.of(progressCursor), totalUserCount);
    }
  }

  /** The job's counters. A user whose own request applied the edit first is not counted. */
  public record Counts(long userCount, long completionCount, long failureCount) {
    public static final Counts ZERO = new Counts(0, 0, 0);

    Counts add(Counts other) {
      return new Counts(
          userCount + other.userCount,
          completionCount + other.completionCount,
          failureCount + other.failureCount);
    }
  }

  public static ReevaluationJob create(TaskEdit edit, Optional<String> tenantId) {
    return new ReevaluationJob(edit, tenantId, Optional.empty(), Counts.ZERO, Optional.empty());
  }

  public ReevaluationJob advance(Position next, Counts added) {
    return new ReevaluationJob(edit, tenantId, Optional.of(next), counts.add(added), finishedAt);
  }

  public ReevaluationJob finish(Instant now) {
    return new ReevaluationJob(edit, tenantId, position, counts, Optional.of(now));
  }

  /**
   * Returns the share of its users that the job has re-evaluated. It is 100 only once the job has
   * finished.
   */
  public int getPercent() {
    return finishedAt.isPresent()
        ? 100
        : position
            .map(current ->
                (int)
                    Math.min(99, 100 * counts.userCount() / Math.max(1, current.totalUserCount())))
            .orElse(0);
  }
}
