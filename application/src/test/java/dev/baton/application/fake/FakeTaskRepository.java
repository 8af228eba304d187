package dev.baton.application.fake;

import static dev.baton.domain.TaskFixtures.DEFAULT_ZONE;

import dev.baton.application.model.ReevaluationJob;
import dev.baton.application.port.out.TaskRepository;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskCatalog;
import java.time.Instant;
import java.util.List;

record FakeTaskRepository(InMemoryDatabase database) implements TaskRepository {
  @Override
  public TaskCatalog getCatalog() {
    return new TaskCatalog(DEFAULT_ZONE, database.streamAll(Task.class))
        .withRetentionHorizon(database.streamAll(Instant.class).findFirst().orElse(Instant.EPOCH))
        .withPendingEdits(
            database
                .streamAll(ReevaluationJob.class)
                .dropWhile(job -> job.finishedAt().isPresent())
                .map(ReevaluationJob::edit)
                .toList());
  }

  @Override
  public void saveRetentionHorizon(Instant retentionHorizon) {
    database.put(retentionHorizon);
  }

  @Override
  public TaskCatalog lockCatalog() {
    database.requireWrite();
    return getCatalog();
  }

  @Override
  public void saveAll(List<Task> tasks) {
    tasks.forEach(task -> database.put(task, task.id()));
  }
}
