package dev.baton.domain;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;

/** Skips a test whose tools are missing, and logs the reason. In CI, the test fails instead. */
public final class TestAssumptions {
  private static final Set<String> LOGGED_MESSAGES = ConcurrentHashMap.newKeySet();

  private TestAssumptions() {}

  public static void assumeAvailable(boolean present, String message) {
    if (present) {
      return;
    }
    if (System.getenv("CI") != null) {
      Assertions.fail(message);
    }
    if (LOGGED_MESSAGES.add(message)) {
      System.err.println("SKIPPING tests: " + message);
    }
    Assumptions.abort(message);
  }

  /** Returns the first of {@code names} that is an executable on the PATH. */
  public static Path requireExecutable(String... names) {
    Optional<Path> found =
        Stream.of(names)
            .flatMap(name ->
                Stream.of(System.getenv("PATH").split(File.pathSeparator))
                    .map(directory -> Path.of(directory, name)))
            .filter(Files::isExecutable)
            .findFirst();
    assumeAvailable(found.isPresent(), names[0] + " is not on the PATH");
    return found.orElseThrow();
  }
}
