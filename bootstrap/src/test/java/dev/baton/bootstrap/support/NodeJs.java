package dev.baton.bootstrap.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.TestAssumptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Node.js with the packages of {@code src/test/node}, which are installed on first use. */
public final class NodeJs {
  private static final Path DIRECTORY = Path.of("src", "test", "node").toAbsolutePath();

  private NodeJs() {}

  /** Returns a command that runs a script in {@code src/test/node}. */
  public static ProcessBuilder buildScriptCommand(String name, String... arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                TestAssumptions.requireExecutable("node").toString(),
                resolveFile(name).toString()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).redirectErrorStream(true);
  }

  /** Resolves a path in {@code src/test/node}, such as {@code node_modules/axe-core/axe.min.js}. */
  public static synchronized Path resolveFile(String name) {
    if (!Files.exists(DIRECTORY.resolve("node_modules/.package-lock.json"))) {
      try {
        Process install =
            new ProcessBuilder(
                    TestAssumptions.requireExecutable("npm").toString(), "ci", "--ignore-scripts")
                .directory(DIRECTORY.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(install.getInputStream().readAllBytes(), UTF_8);
        assertThat(install.onExit().join().exitValue()).as(output).isZero();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return DIRECTORY.resolve(name);
  }
}
