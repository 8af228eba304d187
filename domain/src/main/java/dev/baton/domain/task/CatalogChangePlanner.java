package dev.baton.domain.task;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Validates a request to change {@code catalog}, which has the tasks of all tenants, and computes
 * the change.
 */
public record CatalogChangePlanner(TaskCatalog catalog, CatalogLimits limits, Instant now) {
  /** Returns the stored task that {@code proposal} edits if it is sent to the API alone. */
  public Optional<Task> findTarget(TaskProposal proposal) {
    return new TaskMatcher(catalog, List.of(proposal), Task.Owner.API).findTarget(proposal);
  }

  /**
   * Creates or replaces tasks. If {@code editor} is the tasks file, it also disables the tasks that
   * were removed from the file and transfers their ownership to the API.
   *
   * @throws InvalidTasksException with every error of {@code batch}
   */
  public CatalogChange define(TaskBatch batch, Task.Owner editor) {
    TaskDraft draft = new TaskDraft(this, batch, editor);
    TaskCatalog after = catalog.withTasks(draft.listUpdates().stream().map(TaskUpdate::after));
    TaskGraphValidator validator = new TaskGraphValidator(after, draft.getRejectedKeys(), now);
    List<TaskError> errors = new ArrayList<>(draft.validate(validator));
    List<TaskUpdate> updates = draft.listResolvedUpdates(validator, after);
    List<TaskUpdate> changes = updates.stream().filter(TaskUpdate::isChange).toList();
    new DependantsCheck(catalog, after, validator)
        .findBrokenDependants(changes)
        .ifPresent(inUse -> errors.add(TaskError.ofBatch(inUse)));
    limits
        .listViolations(catalog, after, changes)
        .forEach(violation -> errors.add(TaskError.ofBatch(violation)));
    if (!errors.isEmpty()) {
      throw new InvalidTasksException(errors, batch.findRepeatedKeys());
    }
    return createChange(updates, after);
  }

  /**
   * Disables {@code task} without validating its definition, which this node may be unable to read.
   */
  public CatalogChange disable(Task task) {
    List<TaskUpdate> updates = List.of(createDisablingUpdate(task, task.owner()));
    TaskCatalog after = catalog.withTasks(updates.stream().map(TaskUpdate::after));
    new DependantsCheck(catalog, after, new TaskGraphValidator(after, Set.of(), now))
        .findBrokenDependants(updates)
        .ifPresent(inUse -> {
          throw inUse;
        });
    return createChange(updates, after);
  }

  /**
   * Deletes {@code task}, which must not come from the tasks file or be named by another task.
   *
   * @param hasCompletions whether a later task with its key could pay for the same work again
   */
  public CatalogChange delete(Task task, boolean hasCompletions) {
    task.requireManagedBy(Task.Owner.API);
    DependantsCheck.requireUnreferenced(catalog, task);
    // An edit that is still being applied can complete the task for more users.
    boolean hasPendingEdits =
        !catalog
            .forReferencesOf(task)
            .listPendingEdits(task.history().createdByEdit() - 1)
            .isEmpty();
    return deleteAll(
        List.of(task), hasCompletions || hasPendingEdits ? now : Instant.EPOCH, hasPendingEdits);
  }

  /**
   * Deletes the own tasks of {@code tenantId}, whose users have been erased, except those of the
   * tasks file.
   */
  public CatalogChange deleteTasksOfErasedTenant(String tenantId) {
    return deleteAll(
        catalog
            .forTenant(tenantId)
            .streamAll()
            .filter(task -> task.findOwnerTenantId().isPresent() && task.owner() == Task.Owner.API)
            .toList(),
        Instant.EPOCH,
        false);
  }

  long getEditNumber() {
    return catalog.getLastEditNumber() + 1;
  }

  TaskUpdate createReplacingUpdate(Task task, TaskDefinition definition, Task.Owner owner) {
    return new TaskUpdate(
        Optional.of(task),
        task.replaceDefinition(
            definition, owner, getEditNumber(), catalog.getOldestPendingEditNumber(), now));
  }

  TaskUpdate createDisablingUpdate(Task task, Task.Owner owner) {
    return createReplacingUpdate(
        task, task.definition().withZoneAndEnabled(task.definition().zone(), false), owner);
  }

  private CatalogChange deleteAll(List<Task> tasks, Instant paidUntil, boolean retainsVersions) {
    TaskHistory.Deletion deletion = new TaskHistory.Deletion(getEditNumber(), paidUntil);
    List<TaskUpdate> updates =
        tasks.stream()
            .map(task ->
                new TaskUpdate(Optional.of(task), task.delete(deletion, retainsVersions, now)))
            .toList();
    return createChange(updates, catalog.withTasks(updates.stream().map(TaskUpdate::after)));
  }

  private CatalogChange createChange(List<TaskUpdate> updates, TaskCatalog after) {
    List<TaskId> affectedIds =
        updates.stream()
            .filter(TaskUpdate::isChange)
            .flatMap(update ->
                Stream.concat(
                    Stream.of(update.after()).filter(_ -> update.canChangeProgress()),
                    streamRebound(update, after)))
            .map(Task::id)
            .distinct()
            .toList();
    return new CatalogChange(
        updates,
        Optional.of(new TaskEdit(getEditNumber(), now, affectedIds))
            .filter(_ -> !affectedIds.isEmpty()));
  }

  /**
   * If {@code update} makes its key mean another task for a tenant, returns that task and those
   * that name it.
   */
  private Stream<Task> streamRebound(TaskUpdate update, TaskCatalog after) {
    TaskKey key = update.after().getKey();
    return update.listOwners().stream()
        .flatMap(Optional::stream)
        .flatMap(tenantId -> {
          TaskCatalog tenantCatalog = after.forTenant(tenantId);
          Optional<Task> previous = catalog.forTenant(tenantId).find(key);
          return tenantCatalog
              .find(key)
              .filter(task -> previous.isPresent() && !previous.get().id().equals(task.id()))
              .stream()
              .flatMap(task ->
                  Stream.concat(Stream.of(task), tenantCatalog.getGraph().streamDependants(task)));
        });
  }
}
