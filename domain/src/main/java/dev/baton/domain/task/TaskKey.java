package dev.baton.domain.task;

import dev.baton.domain.Invalid;

/** The identifier of a task in URLs and stored records. */
public record TaskKey(String value) {
  private static final int MAX_LENGTH = 64;

  public TaskKey {
    if (!isValid(value)) {
      throw new Invalid(
          "task_key",
          "must be 1 to "
              + MAX_LENGTH
              + " of a-z, A-Z, 0-9, '-', '_' and '.', and not start with '.'.");
    }
  }

  public static boolean isValid(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c > 'z'
          || !(Character.isLetterOrDigit(c) || c == '-' || c == '_' || (c == '.' && i > 0))) {
        return false;
      }
    }
    return !text.isEmpty() && text.length() <= MAX_LENGTH;
  }

  @Override
  public String toString() {
    return value;
  }
}
