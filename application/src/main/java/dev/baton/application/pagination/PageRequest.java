package dev.baton.application.pagination;

import dev.baton.domain.Invalid;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskId;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Requests at most {@code limit} items, following the page that returned {@code cursor}. */
public record PageRequest(Optional<String> cursor, int limit) {
  private static final int MAX_REFERENCES_PER_PAGE = 5000;

  public static PageRequest ofSize(int limit) {
    return new PageRequest(Optional.empty(), limit);
  }

  public static Invalid createInvalidCursorException() {
    return new Invalid("cursor", "must be the next_cursor of an earlier page of this list.");
  }

  /** Returns {@code limit + 1}. The extra item shows whether another page follows. */
  public int getFetchSize() {
    return limit + 1;
  }

  /**
   * Returns the requested page of a task list. The cursor is the id of the last task of the
   * previous page.
   */
  public Page<Task> paginateTasks(
      TaskCatalog catalog, Function<Optional<TaskId>, Stream<Task>> streamTasksAfter) {
    Optional<TaskId> lastId =
        cursor.map(text ->
            TaskId.tryParse(text)
                .flatMap(catalog::find)
                .orElseThrow(PageRequest::createInvalidCursorException)
                .id());
    List<Task> fetched = streamTasksAfter.apply(lastId).limit(getFetchSize()).toList();
    return Page.fromFetched(fetched, limitToFit(fetched), task -> task.id().serialize());
  }

  /**
   * Returns this request with its limit reduced so that the page's {@code tasks} list at most
   * {@code MAX_REFERENCES_PER_PAGE} cases, tasks and tenants in total. The first task is always
   * included.
   */
  public PageRequest limitToFit(List<Task> tasks) {
    int referenceCount = 0;
    for (int count = 0; count < Math.min(limit, tasks.size()); count++) {
      referenceCount += tasks.get(count).definition().countListedNames();
      if (referenceCount > MAX_REFERENCES_PER_PAGE) {
        return new PageRequest(cursor, Math.max(1, count));
      }
    }
    return this;
  }
}
