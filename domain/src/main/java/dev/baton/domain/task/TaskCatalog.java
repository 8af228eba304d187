package dev.baton.domain.task;

import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.time.ZoneHistory;
import dev.baton.domain.time.ZoneSetting;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An immutable view of the tasks. It can be limited to one tenant, and to the definitions as of an
 * earlier edit. Creating a view copies no tasks.
 *
 * <p>In a tenant's view each key means one task: the tenant's own, or else the shared one. That
 * also holds for the keys in other tasks' definitions.
 */
public final class TaskCatalog {
  private final ZoneId defaultZone;
  private final TaskIndex index;
  private final Instant retentionHorizon;
  private final List<TaskEdit> pendingEdits;
  private final TaskView view;

  /** Creates a catalog of {@code tasks}. If two have the same id, the last one wins. */
  public TaskCatalog(ZoneId defaultZone, Stream<Task> tasks) {
    this(defaultZone, new TaskIndex(tasks), Instant.EPOCH, List.of(), TaskView.ALL_TENANTS);
  }

  private TaskCatalog(
      ZoneId defaultZone,
      TaskIndex index,
      Instant retentionHorizon,
      List<TaskEdit> pendingEdits,
      TaskView view) {
    this.defaultZone = defaultZone;
    this.index = index;
    this.retentionHorizon = retentionHorizon;
    this.pendingEdits = pendingEdits;
    this.view = view;
  }

  /** Returns the catalog of one tenant, in which no other tenant's task exists. */
  public TaskCatalog forTenant(String tenantId) {
    return forTenant(Optional.of(tenantId));
  }

  /** Returns the catalog of {@code tenantId}, or of all tenants if it is empty. */
  public TaskCatalog forTenant(Optional<String> tenantId) {
    return withView(new TaskView(tenantId, false, view.editNumber()));
  }

  /**
   * Returns this view with the tasks that were deleted or withdrawn from its tenant, unless another
   * has their key.
   */
  public TaskCatalog includeRemoved() {
    return withView(new TaskView(view.tenantId(), true, view.editNumber()));
  }

  /**
   * Returns this view if it is a tenant's, or else the one in which the keys in {@code task}'s
   * definition are resolved.
   */
  public TaskCatalog forReferencesOf(Task task) {
    return forTenant(view.tenantId().or(task::findOwnerTenantId));
  }

  /** Returns the tasks as the edit {@code number} left them. It is exact for every pending edit. */
  public TaskCatalog asOfEdit(long number) {
    return withView(new TaskView(view.tenantId(), view.includesRemoved(), number));
  }

  /** Returns a catalog in which {@code changedTasks} are added, or replace those with their ids. */
  public TaskCatalog withTasks(Stream<Task> changedTasks) {
    return new TaskCatalog(
        defaultZone,
        new TaskIndex(Stream.concat(index.byId.values().stream(), changedTasks)),
        retentionHorizon,
        pendingEdits,
        view);
  }

  /** Returns a view in which detail from before {@code instant} may have been pruned. */
  public TaskCatalog withRetentionHorizon(Instant instant) {
    return new TaskCatalog(defaultZone, index, instant, pendingEdits, view);
  }

  /**
   * Returns a view with {@code edits}, which start with the oldest that is not applied to every
   * account.
   */
  public TaskCatalog withPendingEdits(List<TaskEdit> edits) {
    return new TaskCatalog(defaultZone, index, retentionHorizon, List.copyOf(edits), view);
  }

  /** Returns the pending edits of this view's tasks that come after {@code appliedEditNumber}. */
  public List<TaskEdit> listPendingEdits(long appliedEditNumber) {
    return pendingEdits.stream()
        .filter(edit -> edit.number() > appliedEditNumber && edit.affectsAnyTaskOf(this))
        .toList();
  }

  public long getLastEditNumber() {
    return index.lastEditNumber;
  }

  public ZoneId getDefaultZone() {
    return defaultZone;
  }

  public Instant getRetentionHorizon() {
    return retentionHorizon;
  }

  /**
   * Rejects a signal from before the retention horizon, because a duplicate of a pruned signal
   * cannot be detected.
   */
  public void requireWithinRetention(Instant at) {
    if (at.isBefore(retentionHorizon)) {
      throw new BusinessRuleException.BeforeHorizonException(retentionHorizon);
    }
  }

  public Optional<Task> find(TaskId id) {
    return Optional.ofNullable(index.byId.get(id)).flatMap(this::resolve);
  }

  public Task getTask(TaskId id) {
    return find(id).orElseThrow(BusinessRuleException.TaskNotFoundException::new);
  }

  /**
   * Returns the task that {@code key} means. For all tenants that is the shared one, or else the
   * newest.
   */
  public Optional<Task> find(TaskKey key) {
    return find(key.value());
  }

  /**
   * Like {@link #find(TaskKey)}, but throws if there is none, or if it could be the task of several
   * tenants.
   */
  public Task getTask(TaskKey key) {
    List<Task> preferred = selectPreferred(key.value());
    List<String> owners =
        preferred.stream()
            .filter(task -> !task.isDeleted())
            .flatMap(task -> task.findOwnerTenantId().stream())
            .sorted()
            .toList();
    if (owners.size() > 1 && view.tenantId().isEmpty()) {
      throw new BusinessRuleException.TaskKeyAmbiguousException(owners);
    }
    return preferred.stream()
        .findFirst()
        .flatMap(this::resolve)
        .orElseThrow(BusinessRuleException.TaskNotFoundException::new);
  }

  /**
   * Returns the zones of the task {@code id}, whether or not this view has it, or else the default
   * zone.
   */
  public ZoneHistory getZoneHistory(TaskId id) {
    return Optional.ofNullable(index.byId.get(id))
        .map(Task::zoneHistory)
        .orElseGet(() -> ZoneHistory.of(defaultZone, ZoneSetting.DEFAULT));
  }

  /** Returns all tasks, ordered by key. */
  public Stream<Task> streamAll() {
    return streamAllAfter(Optional.empty());
  }

  /** Returns the tasks whose ids sort after {@code after}, ordered by key. */
  public Stream<Task> streamAllAfter(Optional<TaskId> after) {
    return resolveAll(after.map(id -> index.byId.tailMap(id, false)).orElse(index.byId).values());
  }

  /** Returns the enabled tasks in display order, starting after the task {@code after}. */
  public Stream<Task> streamInDisplayOrder(Optional<TaskId> after) {
    return resolveAll(
        after
            .map(id -> index.enabledInDisplayOrder.tailSet(getTask(id), false))
            .orElse(index.enabledInDisplayOrder));
  }

  public TaskGraph getGraph() {
    return new TaskGraph(this, index);
  }

  public boolean hasAnyBudget() {
    return !index.budgetedIds.isEmpty();
  }

  /** Returns true if the task {@code id} has or had a budget. */
  public boolean hasBudget(TaskId id) {
    return index.budgetedIds.contains(id);
  }

  Optional<String> findTenantId() {
    return view.tenantId();
  }

  int countGenerations(TaskKey key) {
    return index.countGenerations(key);
  }

  long getOldestPendingEditNumber() {
    return pendingEdits.isEmpty() ? getLastEditNumber() + 1 : pendingEdits.getFirst().number();
  }

  /**
   * Returns the task with {@code key} that {@code ownerTenantId} owns, or the shared one if it is
   * empty.
   */
  Optional<Task> findByOwner(Optional<String> ownerTenantId, TaskKey key) {
    return ownerTenantId.isEmpty()
        ? index.findShared(key.value()).flatMap(forTenant(ownerTenantId)::resolve)
        : forTenant(ownerTenantId).find(key).filter(task -> task.findOwnerTenantId().isPresent());
  }

  Optional<Task> find(String key) {
    return selectPreferred(key).stream().findFirst().flatMap(this::resolve);
  }

  /**
   * Returns every task of this view that has one of {@code keys}. For all tenants, a key can have
   * several.
   */
  Stream<Task> streamByKeys(Collection<String> keys) {
    return keys.stream().flatMap(key -> streamRelated(index.byKey, key));
  }

  /**
   * Returns those tasks under {@code key} in {@code relation} that this view has, as it sees them.
   */
  <K> Stream<Task> streamRelated(TaskRelation<K> relation, K key) {
    return resolveAll(relation.get(key, view.tenantId()));
  }

  private Stream<Task> resolveAll(Collection<Task> tasks) {
    return tasks.stream().flatMap(task -> resolve(task).stream());
  }

  private Optional<Task> resolve(Task stored) {
    Optional<Task> visible = view.apply(stored);
    if (visible.isEmpty() || !index.isKeyReused(stored.getKey())) {
      return visible;
    }
    List<Task> tasksWithKey =
        index.byKey.get(stored.getKey().value(), view.tenantId().or(stored::findOwnerTenantId));
    return visible
        .filter(task ->
            view.tenantId().isEmpty()
                || view.selectPreferred(tasksWithKey).getFirst().id().equals(task.id()))
        .map(task -> task.withCountsFrom(view.getCountsFrom(task, tasksWithKey)));
  }

  private List<Task> selectPreferred(String key) {
    List<Task> tasksWithKey = index.byKey.get(key, view.tenantId());
    return tasksWithKey.size() > 1 ? view.selectPreferred(tasksWithKey) : tasksWithKey;
  }

  private TaskCatalog withView(TaskView other) {
    return new TaskCatalog(defaultZone, index, retentionHorizon, pendingEdits, other);
  }
}
