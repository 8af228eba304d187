package dev.baton.persistence.task;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.baton.application.port.out.TaskRepository;
import dev.baton.domain.evaluator.EvaluatorRegistry;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskHistory;
import dev.baton.persistence.budget.BudgetStore;
import jakarta.persistence.EntityManager;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Caches the task catalog in memory. Each access queries the revision and loads only the changed
 * tasks.
 */
@Component
public class TaskPersistenceAdapter implements TaskRepository {
  private static final Logger log = LoggerFactory.getLogger(TaskPersistenceAdapter.class);

  public record CachedCatalog(long revision, TaskCatalog catalog) {}

  private final TaskCatalogJpaRepository catalogRepository;
  private final TaskJpaRepository taskRepository;
  private final TaskVersionJpaRepository versionRepository;
  private final ReevaluationJobJpaRepository jobRepository;
  private final EntityManager entityManager;
  private final BudgetStore budgets;
  private final EvaluatorRegistry evaluators;
  private final ZoneId defaultZone;
  private volatile CachedCatalog cache;

  TaskPersistenceAdapter(
      TaskCatalogJpaRepository catalogRepository,
      TaskJpaRepository taskRepository,
      TaskVersionJpaRepository versionRepository,
      ReevaluationJobJpaRepository jobRepository,
      EntityManager entityManager,
      BudgetStore budgets,
      EvaluatorRegistry evaluators,
      ZoneId defaultZone) {
    this.catalogRepository = catalogRepository;
    this.taskRepository = taskRepository;
    this.versionRepository = versionRepository;
    this.jobRepository = jobRepository;
    this.entityManager = entityManager;
    this.budgets = budgets;
    this.evaluators = evaluators;
    this.defaultZone = defaultZone;
    this.cache = createEmptyCache();
  }

  @Override
  public TaskCatalog getCatalog() {
    CachedCatalog cached = cache;
    return catalogRepository.findRevision() == cached.revision
        ? cached.catalog
        : refreshCache().catalog;
  }

  /** Returns the cached catalog without a query, so it may be stale. */
  public CachedCatalog getCachedCatalog() {
    return cache;
  }

  @Override
  public TaskCatalog lockCatalog() {
    catalogRepository.lockCatalog();
    return getCatalog();
  }

  @Override
  public void saveAll(List<Task> tasks) {
    if (tasks.isEmpty()) {
      return;
    }
    long revision = catalogRepository.lockCatalog().advanceRevision();
    List<String> keys = tasks.stream().map(task -> task.id().serialize()).toList();
    Map<String, TaskEntity> storedTasks =
        taskRepository.findByKeys(keys).stream().collect(toMap(TaskEntity::getTaskKey, row -> row));
    Map<String, List<TaskVersionEntity>> storedVersions = findVersions(keys);
    for (Task task : tasks) {
      TaskEntity row = storedTasks.get(task.id().serialize());
      if (row == null) {
        entityManager.persist(new TaskEntity(task, revision));
      } else {
        saveHistory(task.history(), row, storedVersions.getOrDefault(row.getTaskKey(), List.of()));
        row.updateFrom(task, revision);
        if (task.hasNewBudget()) {
          budgets.resetCounters(task);
        }
      }
    }
  }

  @Override
  public void saveRetentionHorizon(Instant retentionHorizon) {
    TaskCatalogEntity catalogEntity = catalogRepository.lockCatalog();
    catalogEntity.retentionHorizon = retentionHorizon;
    catalogEntity.advanceRevision();
  }

  /** Makes every node read the catalog again once this transaction has committed. */
  void invalidateCaches() {
    catalogRepository.lockCatalog().advanceRevision();
  }

  /** The only version that can be new is the one that {@code row} still holds. */
  private void saveHistory(TaskHistory history, TaskEntity row, List<TaskVersionEntity> stored) {
    Map<Long, TaskHistory.Version> unsavedVersions =
        history.versions().stream()
            .collect(
                toMap(
                    TaskHistory.Version::supersededByEdit,
                    version -> version,
                    (first, _) -> first,
                    HashMap::new));
    for (TaskVersionEntity entity : stored) {
      if (unsavedVersions.remove(entity.supersededByEdit) == null) {
        entityManager.remove(entity);
      }
    }
    unsavedVersions
        .values()
        .forEach(version -> entityManager.persist(new TaskVersionEntity(row, version)));
  }

  private Map<String, List<TaskVersionEntity>> findVersions(List<String> keys) {
    return versionRepository.findByTaskKeys(keys.toArray(String[]::new)).stream()
        .collect(groupingBy(version -> version.taskKey));
  }

  /**
   * Reloads the cache. The queries do not share a snapshot, so a result is used only if no edit
   * committed between them.
   */
  public synchronized CachedCatalog refreshCache() {
    for (long revision = catalogRepository.findRevision(); revision != cache.revision; ) {
      // A lower revision means that the database was restored, so any cached task may be invalid.
      TaskCatalog loaded = loadChanges(revision > cache.revision ? cache : createEmptyCache());
      long revisionAfter = catalogRepository.findRevision();
      if (revisionAfter == revision) {
        cache = new CachedCatalog(revision, loaded);
      }
      revision = revisionAfter;
    }
    return cache;
  }

  private TaskCatalog loadChanges(CachedCatalog base) {
    List<TaskEntity> changed = taskRepository.findChangedSince(base.revision);
    TaskCatalog tasks = base.catalog;
    if (!changed.isEmpty()) {
      Map<String, List<TaskVersionEntity>> histories =
          findVersions(changed.stream().map(TaskEntity::getTaskKey).toList());
      tasks =
          tasks.withTasks(
              changed.stream()
                  .map(row -> readTask(row, histories.getOrDefault(row.getTaskKey(), List.of()))));
      changed.forEach(entityManager::detach);
    }
    return tasks
        .withRetentionHorizon(catalogRepository.findRetentionHorizon().orElse(Instant.EPOCH))
        .withPendingEdits(
            jobRepository.findPendingEdits().stream()
                .map(ReevaluationJobEntity.EditColumns::toEdit)
                .toList());
  }

  private Task readTask(TaskEntity row, List<TaskVersionEntity> history) {
    Task task = row.toTask(history, evaluators, defaultZone);
    task.definition()
        .configuredEvaluator()
        .findProblem()
        .filter(problem -> task.definition().enabled())
        .ifPresent(
            problem -> log.error("The task '{}' cannot run here. {}", task.getKey(), problem));
    return task;
  }

  private CachedCatalog createEmptyCache() {
    return new CachedCatalog(-1, new TaskCatalog(defaultZone, Stream.empty()));
  }
}
