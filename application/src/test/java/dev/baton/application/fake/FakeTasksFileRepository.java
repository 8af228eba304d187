package dev.baton.application.fake;

import dev.baton.application.port.out.TasksFileRepository;
import java.util.List;

record FakeTasksFileRepository(InMemoryDatabase database) implements TasksFileRepository {

  @Override
  public boolean isSharedByNodes() {
    return database.sharedByNodes;
  }

  @Override
  public List<FileState> findAll() {
    return database.streamAll(FileState.class).toList();
  }

  @Override
  public void save(FileState file) {
    database.put(file, file.digest());
  }
}
