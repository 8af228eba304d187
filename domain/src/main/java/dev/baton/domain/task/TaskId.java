package dev.baton.domain.task;

import dev.baton.domain.Invalid;
import java.util.Optional;

/**
 * The permanent identity of a task, to which progress, completions and sessions refer. A key alone
 * is not one, because tenants have their own keys, and the key of a deleted task can be reused.
 *
 * @param generation the task's position among all tasks that ever had {@code key}, from 1
 */
public record TaskId(TaskKey key, int generation) implements Comparable<TaskId> {
  /** It sorts before every character of a key, so ids are ordered by key. */
  private static final char SEPARATOR = '#';

  /** Parses the result of {@link #serialize}. */
  public static TaskId parse(String text) {
    int separatorIndex = text.indexOf(SEPARATOR);
    return separatorIndex < 0
        ? new TaskId(new TaskKey(text), 1)
        : new TaskId(
            new TaskKey(text.substring(0, separatorIndex)),
            Integer.parseInt(text.substring(separatorIndex + 1)));
  }

  /** Like {@link #parse}, but returns empty for any other text. */
  public static Optional<TaskId> tryParse(String text) {
    try {
      return Optional.of(parse(text));
    } catch (Invalid | NumberFormatException _) {
      return Optional.empty();
    }
  }

  /** Returns the stored form: {@code intro} for the first generation, and then {@code intro#2}. */
  public String serialize() {
    return generation == 1 ? key.value() : key.value() + SEPARATOR + generation;
  }

  @Override
  public int compareTo(TaskId other) {
    return serialize().compareTo(other.serialize());
  }

  @Override
  public String toString() {
    return serialize();
  }
}
