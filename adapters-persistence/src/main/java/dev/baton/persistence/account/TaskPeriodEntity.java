package dev.baton.persistence.account;

import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskPeriod;
import jakarta.persistence.MappedSuperclass;
import java.time.Instant;
import java.time.LocalDate;

/** An entity that belongs to one user, task and period. */
@MappedSuperclass
abstract class TaskPeriodEntity extends ReportedEntity {
  private String taskKey = "";
  private LocalDate periodStart = LocalDate.EPOCH;

  TaskPeriodEntity() {}

  TaskPeriodEntity(AccountProfile owner, TaskPeriod taskPeriod, Instant timestamp) {
    super(owner, timestamp);
    taskKey = taskPeriod.task().serialize();
    periodStart = taskPeriod.periodStart();
  }

  TaskPeriod getTaskPeriod() {
    return new TaskPeriod(TaskId.parse(taskKey), periodStart);
  }
}
