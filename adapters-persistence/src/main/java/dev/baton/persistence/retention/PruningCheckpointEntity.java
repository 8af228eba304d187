package dev.baton.persistence.retention;

import dev.baton.domain.task.TaskId;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.LocalDate;

/** The last progress record of a task that pruning has processed. */
@Entity
@Table(name = "pruned")
class PruningCheckpointEntity {
  @Id String taskKey;
  LocalDate periodStart = LocalDate.EPOCH;

  @Column(name = "standing_id")
  long progressId = -1;

  PruningCheckpointEntity() {}

  PruningCheckpointEntity(TaskId task) {
    taskKey = task.serialize();
  }
}
