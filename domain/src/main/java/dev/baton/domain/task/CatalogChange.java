package dev.baton.domain.task;

import java.util.List;
import java.util.Optional;

/**
 * A validated edit of the catalog, as {@link CatalogChangePlanner} creates it.
 *
 * @param updates one for each task that the request addressed, whether or not it changes
 * @param edit what to apply to every account, or empty if nobody's progress can change
 */
public record CatalogChange(List<TaskUpdate> updates, Optional<TaskEdit> edit) {
  /** Returns the tasks to store, which are new or differ from the stored ones. */
  public List<Task> listChangedTasks() {
    return updates.stream().filter(TaskUpdate::isChange).map(TaskUpdate::after).toList();
  }
}
