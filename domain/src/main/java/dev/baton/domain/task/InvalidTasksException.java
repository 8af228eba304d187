package dev.baton.domain.task;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;

/** Thrown when a {@link TaskBatch} is rejected. Its message has one line for each error. */
public final class InvalidTasksException extends RuntimeException {
  /** Ordered by the position of their tasks. */
  public final transient List<TaskError> errors;

  private final transient Set<TaskKey> repeatedKeys;

  InvalidTasksException(List<TaskError> errors, Set<TaskKey> repeatedKeys) {
    super(null, null, false, false);
    this.repeatedKeys = repeatedKeys;
    this.errors =
        errors.stream()
            .sorted(comparingInt(error -> error.index().orElse(Integer.MAX_VALUE)))
            .toList();
  }

  @Override
  public String getMessage() {
    return errors.stream().map(this::formatError).collect(joining("\n"));
  }

  private String formatError(TaskError error) {
    return error.toException().getMessage()
        + error
            .key()
            .filter(repeatedKeys::contains)
            .flatMap(_ -> error.index())
            .map(index -> " This is task number " + (index + 1) + ".")
            .orElse("");
  }
}
