package dev.baton.application.service.task;

import dev.baton.application.model.AuditEntry;
import dev.baton.application.port.out.TaskRepository;
import dev.baton.application.port.out.TasksFileRepository;
import dev.baton.application.port.out.TasksFileRepository.FileState;
import dev.baton.application.port.out.TransactionRunner;
import dev.baton.application.support.CatalogEditor;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskBatch;
import dev.baton.domain.task.TaskUpdate;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Keeps the newest tasks file of all running nodes applied. A node with an older file changes no
 * tasks until the nodes with newer files have stopped, so a restart in a rolling deployment reverts
 * no edit.
 */
public final class SyncTasksFileUseCase {
  /** How often each node calls {@link #checkForRollback}. */
  public static final Duration CHECK_INTERVAL = Duration.ofSeconds(5);

  /**
   * The limit counts checks instead of elapsed time, so that neither an outage nor a clock step is
   * mistaken for a stopped node.
   */
  private static final int MISSED_HEARTBEATS_BEFORE_ROLLBACK = 8;

  private final TransactionRunner transactionRunner;
  private final TaskRepository taskRepository;
  private final TasksFileRepository tasksFileRepository;
  private final CatalogEditor catalogEditor;

  private Optional<LoadedFile> loaded = Optional.empty();
  private long lastNewerHeartbeatCount;
  private int missedHeartbeatCount;

  /**
   * The result of loading a file.
   *
   * @param applied false if a newer file remains applied
   * @param retainedTasks the tenants' own tasks that remain in force in place of the file's
   */
  public record LoadResult(boolean applied, List<Task> retainedTasks) {}

  private record LoadedFile(String digest, TaskBatch batch) {}

  /**
   * @param newerHeartbeatCount the sum of the heartbeats of all newer files
   */
  private record SyncResult(LoadResult load, long newerHeartbeatCount) {}

  public SyncTasksFileUseCase(
      TransactionRunner transactionRunner,
      TaskRepository taskRepository,
      TasksFileRepository tasksFileRepository,
      CatalogEditor catalogEditor) {
    this.transactionRunner = transactionRunner;
    this.taskRepository = taskRepository;
    this.tasksFileRepository = tasksFileRepository;
    this.catalogEditor = catalogEditor;
  }

  /**
   * Replaces the file-managed tasks with exactly those of {@code batch} at startup, or changes
   * nothing.
   *
   * @param digest identifies the file's content
   * @throws InvalidTasksException with every error of the file
   */
  public synchronized LoadResult loadFile(String digest, TaskBatch batch) {
    LoadedFile file = new LoadedFile(digest, batch);
    SyncResult result = transactionRunner.write(() -> syncFile(file, true));
    loaded = Optional.of(file).filter(_ -> tasksFileRepository.isSharedByNodes());
    lastNewerHeartbeatCount = result.newerHeartbeatCount;
    missedHeartbeatCount = 0;
    return result.load;
  }

  /**
   * Reports that this node is running, and applies its file if no node with a newer one is.
   *
   * @return true if this call applied the file
   */
  public synchronized boolean checkForRollback() {
    if (loaded.isEmpty()) {
      return false;
    }
    try {
      SyncResult result = transactionRunner.write(() -> syncFile(loaded.orElseThrow(), false));
      missedHeartbeatCount =
          result.newerHeartbeatCount == lastNewerHeartbeatCount ? missedHeartbeatCount + 1 : 0;
      lastNewerHeartbeatCount = result.newerHeartbeatCount;
      return result.load.applied;
    } catch (RuntimeException failure) {
      missedHeartbeatCount = 0;
      throw failure;
    }
  }

  private SyncResult syncFile(LoadedFile file, boolean isStarting) {
    taskRepository.lockCatalog();
    List<FileState> fileStates = tasksFileRepository.findAll();
    FileState ownFile =
        fileStates.stream()
            .filter(state -> state.digest().equals(file.digest))
            .findFirst()
            .orElse(new FileState(file.digest, fileStates.size() + 1L, 0, false));
    List<FileState> newerFiles =
        fileStates.stream()
            .filter(state -> state.sequenceNumber() > ownFile.sequenceNumber())
            .toList();
    long newerHeartbeatCount = newerFiles.stream().mapToLong(FileState::heartbeatCount).sum();
    boolean haveNewerNodesStopped =
        !tasksFileRepository.isSharedByNodes()
            || (!isStarting
                && newerHeartbeatCount == lastNewerHeartbeatCount
                && missedHeartbeatCount + 1 >= MISSED_HEARTBEATS_BEFORE_ROLLBACK);
    boolean shouldApply =
        (isStarting || !ownFile.inForce())
            && (haveNewerNodesStopped || newerFiles.stream().noneMatch(FileState::inForce));
    List<Task> retainedTasks = shouldApply ? applyBatch(file.batch) : List.of();
    if (shouldApply) {
      fileStates.stream()
          .filter(FileState::inForce)
          .forEach(state ->
              tasksFileRepository.save(
                  new FileState(
                      state.digest(), state.sequenceNumber(), state.heartbeatCount(), false)));
    }
    tasksFileRepository.save(
        new FileState(
            ownFile.digest(),
            ownFile.sequenceNumber(),
            ownFile.heartbeatCount() + 1,
            shouldApply || ownFile.inForce()));
    return new SyncResult(new LoadResult(shouldApply, retainedTasks), newerHeartbeatCount);
  }

  /** Returns the tasks of {@code batch} that the file does not manage afterwards. */
  private List<Task> applyBatch(TaskBatch batch) {
    return catalogEditor
        .editCatalog(
            AuditEntry.TASKS_FILE_KEY_NAME,
            Optional.empty(),
            planner -> planner.define(batch, Task.Owner.FILE))
        .updates()
        .stream()
        .filter(update -> !update.isChange())
        .map(TaskUpdate::after)
        .filter(task -> task.owner() != Task.Owner.FILE)
        .toList();
  }
}
