package dev.baton.domain.task;

import dev.baton.domain.TextValidator;
import java.util.Optional;

/**
 * How a task appears in a user's list.
 *
 * @param position the sort key, in ascending order; a task without one comes last
 * @param meta opaque data of the host, such as links and images, which Baton never interprets
 */
public record TaskDisplayOptions(Optional<Integer> position, Optional<String> meta) {
  public static final TaskDisplayOptions NONE =
      new TaskDisplayOptions(Optional.empty(), Optional.empty());
  public static final int MAX_POSITION = 1_000_000_000;
  private static final int MAX_META_BYTES = 2048;

  public TaskDisplayOptions {
    meta.ifPresent(text -> TextValidator.requireValid("meta", text, MAX_META_BYTES));
  }
}
