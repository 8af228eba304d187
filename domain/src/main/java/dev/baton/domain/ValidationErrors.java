package dev.baton.domain;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Collects the {@link Invalid} errors of independent checks, so that a caller learns all of them at
 * once.
 */
public final class ValidationErrors {
  private final List<Invalid> errors = new ArrayList<>();

  public void add(Invalid error) {
    errors.add(error);
  }

  /** Runs {@code validation}, and records the error that it throws. */
  public void check(Runnable validation) {
    try {
      validation.run();
    } catch (Invalid error) {
      errors.add(error);
    }
  }

  /** Returns the result of {@code parser}, or records its error and returns {@code fallback}. */
  public <T> T parseOrElse(Supplier<T> parser, T fallback) {
    try {
      return parser.get();
    } catch (Invalid error) {
      errors.add(error);
      return fallback;
    }
  }

  public List<Invalid> toList() {
    return List.copyOf(errors);
  }
}
