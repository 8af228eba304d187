package dev.baton.domain.task;

import dev.baton.domain.Invalid;
import dev.baton.domain.error.BusinessRuleException;
import java.util.Optional;

/**
 * One reason why a {@link TaskBatch} is rejected.
 *
 * @param index the position of the task in the batch, or empty if the error is not about one task
 * @param key that task's key, if it has a valid one
 * @param cause an {@link Invalid} or a {@link BusinessRuleException}
 */
public record TaskError(Optional<Integer> index, Optional<TaskKey> key, RuntimeException cause) {
  /**
   * Returns the error that ends a list of {@link TaskBatch#MAX_ERRORS}, in place of those from the
   * task at {@code index} on.
   */
  public static TaskError ofTruncation(int index) {
    return ofBatch(
        new Invalid(
            "tasks",
            "has too many errors. The tasks after number " + index + " were not checked."));
  }

  static TaskError ofBatch(RuntimeException cause) {
    return new TaskError(Optional.empty(), Optional.empty(), cause);
  }

  /**
   * Returns {@code cause}, with the task's key or number in its message if that names only a field.
   */
  public RuntimeException toException() {
    return cause instanceof Invalid invalid && index.isPresent()
        ? invalid.within("Task " + key.map(TaskKey::value).orElse("number " + (index.get() + 1)))
        : cause;
  }
}
