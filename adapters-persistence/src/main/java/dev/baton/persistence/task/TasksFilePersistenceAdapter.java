package dev.baton.persistence.task;

import dev.baton.application.port.out.TasksFileRepository;
import dev.baton.persistence.database.Database;
import java.util.List;
import org.springframework.stereotype.Component;

@Component
class TasksFilePersistenceAdapter implements TasksFileRepository {
  private final TasksFileJpaRepository repository;
  private final Database database;

  TasksFilePersistenceAdapter(TasksFileJpaRepository repository, Database database) {
    this.repository = repository;
    this.database = database;
  }

  @Override
  public boolean isSharedByNodes() {
    return database.isSharedByNodes();
  }

  @Override
  public List<FileState> findAll() {
    return repository.findAll().stream().map(TasksFileEntity::toFileState).toList();
  }

  @Override
  public void save(FileState file) {
    repository.save(new TasksFileEntity(file));
  }
}
