package dev.baton.persistence.task;

import dev.baton.application.model.ReevaluationJob;
import dev.baton.domain.task.TaskEdit;
import dev.baton.domain.task.TaskId;
import dev.baton.persistence.common.ColumnCodec;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "reevaluation_jobs")
class ReevaluationJobEntity {
  @Id private long editNumber;
  private Instant editedAt;
  private String taskKeys;

  @Column(name = "domain_id")
  private @Nullable String tenantId;

  private @Nullable String scanTaskKey;
  private @Nullable String scanCursor;

  @Column(name = "total_count")
  private long totalUserCount;

  private long userCount;
  private long completionCount;
  private long failureCount;
  private @Nullable Instant finishedAt;

  /** The columns that never change. */
  record EditColumns(long editNumber, Instant editedAt, String taskKeys) {

    TaskEdit toEdit() {
      return new TaskEdit(
          editNumber,
          editedAt,
          Stream.of(ColumnCodec.JSON.readValue(taskKeys, String[].class))
              .map(TaskId::parse)
              .toList());
    }
  }

  ReevaluationJobEntity() {}

  ReevaluationJobEntity(ReevaluationJob job) {
    editNumber = job.edit().number();
    editedAt = job.edit().at();
    taskKeys =
        ColumnCodec.JSON.writeValueAsString(
            job.edit().taskIds().stream().map(TaskId::serialize).toList());
    tenantId = job.tenantId().orElse(null);
    setProgress(job);
  }

  final void setProgress(ReevaluationJob job) {
    job.position()
        .ifPresent(position -> {
          scanTaskKey = position.taskId();
          scanCursor = position.cursor().orElse(null);

          totalUserCount = position.totalUserCount();
        });
    userCount = job.counts().userCount();
    completionCount = job.counts().completionCount();
    failureCount = job.counts().failureCount();
    finishedAt = job.finishedAt().orElse(null);
  }

  ReevaluationJob toJob() {
    return new ReevaluationJob(
        new EditColumns(editNumber, editedAt, taskKeys).toEdit(),
        Optional.ofNullable(tenantId),
        Optional.ofNullable(scanTaskKey)
            .map(key ->
                new ReevaluationJob.Position(key, Optional.ofNullable(scanCursor), totalUserCount)),
        new ReevaluationJob.Counts(userCount, completionCount, failureCount),
        Optional.ofNullable(finishedAt));
  }
}
