package dev.baton.application.model;

import dev.baton.domain.task.TaskUpdate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The change of one of the {@link TaskFields}. A value is empty if the field is not set.
 *
 * @param abridged whether the field is a long list, of which {@code before} has only the first
 *     removed items, and {@code after} the first added ones
 */
public record FieldChange(
    String field, Optional<Object> before, Optional<Object> after, boolean abridged) {
  private static final int MAX_LIST_ITEMS = 20;

  /** Returns the changes of an edit. A creation or a deletion has none. */
  public static List<FieldChange> listOf(TaskUpdate update) {
    if (update.before().isEmpty() || update.after().isDeleted()) {
      return List.of();
    }
    Map<String, Object> before = TaskFields.of(update.before().get());
    Map<String, Object> after = TaskFields.of(update.after());
    return Stream.concat(after.keySet().stream(), before.keySet().stream())
        .distinct()
        .map(field ->
            new FieldChange(
                field,
                Optional.ofNullable(before.get(field)),
                Optional.ofNullable(after.get(field)),
                false))
        .filter(change -> !change.before.equals(change.after))
        .map(FieldChange::abridgeLongLists)
        .toList();
  }

  private FieldChange abridgeLongLists() {
    return Math.max(getItems(before).size(), getItems(after).size()) <= MAX_LIST_ITEMS
        ? this
        : new FieldChange(
            field,
            before.map(_ -> subtract(before, after)),
            after.map(_ -> subtract(after, before)),
            true);
  }

  private static List<?> subtract(Optional<Object> value, Optional<Object> other) {
    Set<?> excluded = Set.copyOf(getItems(other));
    return getItems(value).stream()
        .filter(item -> !excluded.contains(item))
        .limit(MAX_LIST_ITEMS)
        .toList();
  }

  private static List<?> getItems(Optional<Object> value) {
    return value.orElse(null) instanceof List<?> list ? list : List.of();
  }
}
