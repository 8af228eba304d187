package dev.baton.bootstrap.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests {@code --baton.check-tasks} with the packaged jar, and with no other setting. */
class TasksFileCheckIT {
  private static final String VALID_TASK =
      "  - {task_key: hello, evaluator: checkin, period: DAILY, points: 1}\n";

  @TempDir private Path directory;

  private record Result(int exitCode, List<String> lines) {}

  @Test
  void acceptsValidFileAndCreatesNothing() throws IOException {
    assertThat(checkFile("tasks:\n" + VALID_TASK))
        .isEqualTo(new Result(0, List.of("The tasks file tasks.yaml is valid. Tasks: 1.")));
    try (Stream<Path> files = Files.list(directory)) {
      assertThat(files).hasSize(1);
    }
  }

  @Test
  void printsEveryError() throws IOException {
    Result result =
        checkFile(
            "tasks:\n"
                + VALID_TASK
                + VALID_TASK
                + "  - {task_key: run, evaluator: streak, period: ONCE, points: -1, of: bye,"
                + " need_days: 2}\n");

    assertThat(result)
        .isEqualTo(
            new Result(
                1,
                List.of(
                    "The tasks file tasks.yaml cannot be loaded.",
                    "Task hello: task_key is used by two tasks. This is task number 2.",
                    "Task run: points must be a whole number from 0 to 1000000000.",
                    "Task run: of names 'bye', which does not exist.")));
  }

  @Test
  void readsTheConfigurationFileWithoutResolvingItsSecrets() throws IOException {
    Files.writeString(
        directory.resolve("application.yaml"),
        "baton: {plugins-dir: missing, api-keys: ['${UNDEFINED}']}");

    Result result = checkFile("tasks:\n" + VALID_TASK);

    assertThat(result.exitCode).isOne();
    assertThat(result.lines)
        .singleElement()
        .asString()
        .startsWith("baton.plugins-dir must be a readable directory");
  }

  private Result checkFile(String content) throws IOException {
    Files.writeString(directory.resolve("tasks.yaml"), content);
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-jar",
                Path.of("target/baton.jar").toAbsolutePath().toString(),
                "--baton.check-tasks=tasks.yaml")
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .start();
    List<String> lines = process.inputReader().lines().toList();
    return new Result(process.onExit().join().exitValue(), lines);
  }
}
