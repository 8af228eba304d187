package dev.baton.bootstrap.deployment;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.bootstrap.support.Node;
import dev.baton.domain.TestAssumptions;
import dev.baton.domain.TestClock;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the deployment guide's commands that take a change of tasks to two running nodes. */
class TaskPipelineIT {
  private static final Pattern SECTION =
      Pattern.compile("(?s)### From a pull request to running nodes(.*?)\n### ");
  private static final Pattern BLOCK = Pattern.compile("(?s)```sh\n(.*?)```");

  @TempDir private Path directory;

  @Test
  void appliesAChangeToBothNodesAndStopsAtAnInvalidOne() throws IOException {
    Stream.of("curl", "jq").forEach(TestAssumptions::requireExecutable);
    Files.createDirectory(directory.resolve("plugins"));
    Files.createSymbolicLink(
        directory.resolve("baton.jar"), Path.of("target/baton.jar").toAbsolutePath());
    TestClock clock = new TestClock();
    try (TestDatabase database = TestDatabase.createPostgres();
        Node first = Node.start(database, clock);
        Node second = Node.start(database, clock)) {
      assertThat(Stream.of(5, 7, -1).map(points -> runPipeline(points, first.api(), second.api())))
          .containsExactly(0, 0, 1);

      ApiClient user = second.api().asUser("ada");
      user.post("/api/growth/tasks/hello/check-ins", "").assertOk();
      assertThat(user.getBalance()).isEqualTo(7);
      assertThat(second.api().asBackend().get("/api/admin/actions").getText("items/0/reason"))
          .isEqualTo("commit-7");
    }
  }

  /** Returns the exit code of the guide's commands. */
  private int runPipeline(int points, ApiClient first, ApiClient second) {
    try {
      Files.writeString(
          directory.resolve("tasks.json"),
          "{'tasks':[{'task_key':'hello','evaluator':'checkin','period':'ONCE','points':%d}]}"
              .formatted(points)
              .replace('\'', '"'));
      String section =
          SECTION
              .matcher(Files.readString(Path.of("../docs/deployment.md")))
              .results()
              .findFirst()
              .orElseThrow()
              .group(1);
      String script =
          BLOCK.matcher(section).results().map(block -> block.group(1)).collect(joining());
      ProcessBuilder shell =
          new ProcessBuilder("bash", "-euo", "pipefail", "-c", script)
              .directory(directory.toFile())
              .redirectErrorStream(true)
              .redirectOutput(directory.resolve("output").toFile());
      shell
          .environment()
          .putAll(
              Map.of(
                  "BATON_URL",
                  first.baseUri().toString(),
                  "FIRST_NODE",
                  first.baseUri().toString(),
                  "SECOND_NODE",
                  second.baseUri().toString(),
                  "ADMIN_KEY",
                  ApiClient.API_KEY,
                  "COMMIT",
                  "commit-" + points));
      return shell.start().onExit().orTimeout(2, TimeUnit.MINUTES).join().exitValue();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
