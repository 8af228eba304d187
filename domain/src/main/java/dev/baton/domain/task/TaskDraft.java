package dev.baton.domain.task;

import static java.util.stream.Collectors.toSet;

import dev.baton.domain.time.ZoneHistory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The proposals of one batch, each paired with the stored task that it edits or with a new id. */
final class TaskDraft {
  private record Entry(TaskProposal proposal, TaskId id, Optional<Task> stored) {}

  private final CatalogChangePlanner planner;
  private final Task.Owner editor;
  private final Map<TaskKey, Integer> lastGenerations = new HashMap<>();
  private final List<Entry> entries = new ArrayList<>();
  private final TaskBatch matched;

  TaskDraft(CatalogChangePlanner planner, TaskBatch batch, Task.Owner editor) {
    this.planner = planner;
    this.editor = editor;
    TaskBatch assigned = batch.mapProposals(TaskProposal::applyOwner);
    TaskMatcher matcher = new TaskMatcher(planner.catalog(), assigned.proposals(), editor);
    this.matched =
        assigned.mapProposals(proposal -> {
          matcher.requireUniqueAddress(proposal);
          Optional<Task> stored = matcher.findTarget(proposal);
          stored
              .filter(task -> !task.definition().equals(proposal.definition()))
              .ifPresent(task -> task.requireManagedBy(editor));
          entries.add(
              new Entry(
                  proposal,
                  stored.map(Task::id).orElseGet(() -> allocateId(proposal.getKey())),
                  stored));
          return proposal;
        });
  }

  Set<String> getRejectedKeys() {
    return matched.getRejectedKeys();
  }

  /** Returns the updates, with the definitions as they were proposed. */
  List<TaskUpdate> listUpdates() {
    return createUpdates(entry -> entry.proposal.definition());
  }

  /**
   * Returns the updates, with what each task derives from the others in {@code after}: its zone,
   * and when it starts to count.
   */
  List<TaskUpdate> listResolvedUpdates(TaskGraphValidator validator, TaskCatalog after) {
    return createUpdates(entry -> validator.inheritZone(entry.id)).stream()
        .map(update ->
            new TaskUpdate(
                update.before(),
                update
                    .after()
                    .withCountsFrom(after.getTask(update.after().id()).history().countsFrom())))
        .toList();
  }

  /** Returns every error of the batch that concerns one task. */
  List<TaskError> validate(TaskGraphValidator validator) {
    List<TaskError> errors = new ArrayList<>(matched.errors());
    for (Entry entry : entries) {
      if (errors.size() >= TaskBatch.MAX_ERRORS) {
        errors.add(TaskError.ofTruncation(entry.proposal.index()));
        break;
      }
      if (!yieldsToTenant(entry)) {
        Stream.concat(
                entry.stored.stream()
                    .flatMap(task ->
                        task.listImmutableFieldErrors(entry.proposal.definition()).stream()),
                validator.validate(entry.id, entry.stored.map(Task::definition)).stream())
            .forEach(invalid -> errors.add(entry.proposal.createError(invalid)));
      }
    }
    return errors;
  }

  private List<TaskUpdate> createUpdates(Function<Entry, TaskDefinition> getDefinition) {
    return Stream.concat(
            entries.stream().map(entry -> createUpdate(entry, getDefinition.apply(entry))),
            streamRemovedFromFile()
                .map(task -> planner.createDisablingUpdate(task, Task.Owner.API)))
        .toList();
  }

  private TaskUpdate createUpdate(Entry entry, TaskDefinition definition) {
    if (entry.stored.isEmpty()) {
      return new TaskUpdate(
          Optional.empty(),
          new Task(
              entry.id,
              definition,
              editor,
              ZoneHistory.of(planner.catalog().getDefaultZone(), definition.zone()),
              0,
              new TaskHistory(planner.getEditNumber(), List.of())));
    }
    Task stored = entry.stored.get();
    // A request may repeat a task that its caller cannot edit, so a repetition changes nothing.
    boolean isRepetition =
        editor == Task.Owner.API && stored.definition().equals(entry.proposal.definition());
    return isRepetition || yieldsToTenant(entry)
        ? new TaskUpdate(entry.stored, stored)
        : planner.createReplacingUpdate(stored, definition, editor);
  }

  /**
   * The file takes over a tenant's own task if it can. If that is another kind of task, it stays in
   * force, because a tenant's choice of keys must not stop a node from starting.
   */
  private boolean yieldsToTenant(Entry entry) {
    return editor == Task.Owner.FILE
        && entry
            .stored
            .filter(task ->
                task.owner() == Task.Owner.API
                    && task.findOwnerTenantId().isPresent()
                    && !task.listImmutableFieldErrors(entry.proposal.definition()).isEmpty())
            .isPresent();
  }

  private Stream<Task> streamRemovedFromFile() {
    if (editor != Task.Owner.FILE) {
      return Stream.empty();
    }
    Set<TaskId> listedIds = entries.stream().map(Entry::id).collect(toSet());
    Set<String> rejectedKeys = getRejectedKeys();
    return planner
        .catalog()
        .streamAll()
        .filter(task ->
            task.owner() == Task.Owner.FILE
                && !listedIds.contains(task.id())
                && !rejectedKeys.contains(task.getKey().value()));
  }

  private TaskId allocateId(TaskKey key) {
    int generation = lastGenerations.getOrDefault(key, planner.catalog().countGenerations(key)) + 1;
    lastGenerations.put(key, generation);
    return new TaskId(key, generation);
  }
}
