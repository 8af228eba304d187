package dev.baton.persistence.task;

import dev.baton.application.port.out.TasksFileRepository;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

@Entity
@Table(name = "tasks_files")
class TasksFileEntity {
  @Id private String digest;
  private long sequenceNumber;
  private long heartbeatCount;
  private boolean inForce;

  TasksFileEntity() {}

  TasksFileEntity(TasksFileRepository.FileState file) {
    digest = file.digest();
    sequenceNumber = file.sequenceNumber();
    heartbeatCount = file.heartbeatCount();
    inForce = file.inForce();
  }

  TasksFileRepository.FileState toFileState() {
    return new TasksFileRepository.FileState(digest, sequenceNumber, heartbeatCount, inForce);
  }
}
