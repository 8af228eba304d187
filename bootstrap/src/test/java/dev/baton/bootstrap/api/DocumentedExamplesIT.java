package dev.baton.bootstrap.api;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.baton.bootstrap.support.Jar;
import dev.baton.bootstrap.webhook.WebhookReceiver;
import dev.baton.domain.TestAssumptions;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs a page's {@code sh} blocks in one shell against a new demo instance, except those that build
 * or start Baton. A {@code json} or {@code text} block that directly follows one is its expected
 * output, ignoring whitespace, timestamps and tokens; "…" in it matches any text. A block without
 * expected output must not print a problem response. If the page shows a tasks file, the demo is
 * started with that file.
 */
class DocumentedExamplesIT {
  private static final Pattern BLOCK =
      Pattern.compile("(?s)```sh\n(.*?)```\\s*(?:```(?:json|text)\n(.*?)```)?");
  private static final Pattern STARTS_BATON = Pattern.compile("(?m)^(mvn|java|git|docker) ");
  private static final Pattern TASKS_FILE = Pattern.compile("(?s)```yaml\n(tasks:.*?)```");
  private static final String END_OF_BLOCK = "<end of block>";

  private record Example(String commands, String output) {}

  @ParameterizedTest
  @ValueSource(strings = {"README.md", "docs/backend.md", "docs/tasks-as-code.md"})
  void examplesPrintDocumentedOutput(String page, @TempDir Path directory) throws Exception {
    verifyPage(page, directory);
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"docs/course.md", "docs/task-centre.md"})
  void setupGuidesRequireOnlyTheirTasksFile(String page, @TempDir Path directory) throws Exception {
    verifyPage(page, directory);
  }

  private static void verifyPage(String page, Path directory) throws Exception {
    TestAssumptions.requireExecutable("curl");
    TestAssumptions.requireExecutable("jq");
    String text = Files.readString(Path.of("..", page));
    List<Example> examples =
        BLOCK
            .matcher(text)
            .results()
            .filter(block -> !STARTS_BATON.matcher(block.group(1)).find())
            .map(block -> new Example(block.group(1), block.group(2)))
            .toList();
    assertThat(examples).isNotEmpty();

    try (TestDatabase database = TestDatabase.createH2();
        WebhookReceiver failingReceiver = new WebhookReceiver().respondWith(410);
        Jar demo = DemoJar.start(database, buildArguments(text, failingReceiver, directory))) {
      failOneWebhook(demo.api().withBearerToken("demo-api-key-not-for-production-use"));
      List<String> actualOutput = runExamples(examples, demo, directory);
      for (int i = 0; i < examples.size(); i++) {
        Example example = examples.get(i);
        var output = assertThat(normalizeOutput(actualOutput.get(i))).as("%s", example.commands());
        if (example.output() == null) {
          output.doesNotContain("about:blank");
        } else {
          output.matches(
              Stream.of(normalizeOutput(example.output()).split("…", -1))
                  .map(Pattern::quote)
                  .collect(joining(".*")));
        }
      }
    }
  }

  private static String[] buildArguments(String page, WebhookReceiver receiver, Path directory)
      throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of(WebhookReceiver.buildArguments(List.of(receiver))));
    Matcher tasks = TASKS_FILE.matcher(page);
    if (tasks.find()) {
      Path file = Files.writeString(directory.resolve("tasks.yaml"), tasks.group(1));
      arguments.add("--baton.tasks-file=" + file);
    }
    return arguments.toArray(String[]::new);
  }

  /** Creates one failed delivery for the examples that list and retry deliveries. */
  private static void failOneWebhook(ApiClient backend) {
    backend
        .withHeader("Idempotency-Key", "1")
        .post("/api/admin/users/earlier/points", Map.of("amount", 1, "reason", "Gift"))
        .assertOk();
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> !backend.get("/api/admin/webhooks/failures").getNode("items").isEmpty());
  }

  /** Returns the output of each example. The script stops at the first failing command. */
  private static List<String> runExamples(List<Example> examples, Jar demo, Path directory)
      throws Exception {
    String script =
        examples.stream()
            .map(example -> example.commands() + "echo '" + END_OF_BLOCK + "'\n")
            .collect(joining())
            .replace("localhost:8080", "127.0.0.1:" + demo.port());
    Path output = directory.resolve("output");
    Process shell =
        new ProcessBuilder(
                TestAssumptions.requireExecutable("bash").toString(),
                "-euo",
                "pipefail",
                "-c",
                script)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(shell.waitFor(3, TimeUnit.MINUTES))
          .as("the examples finish within 3 minutes")
          .isTrue();
    } finally {
      shell.destroyForcibly();
    }
    String actualOutput = Files.readString(output);
    assertThat(shell.exitValue()).as("%s", actualOutput).isZero();
    return List.of(actualOutput.split(END_OF_BLOCK, -1));
  }

  /** Removes whitespace and masks the values that vary between runs. */
  private static String normalizeOutput(String text) {
    return text.replaceAll("\\s", "")
        .replaceAll("\\b\\d{13}\\b", "<instant>")
        .replaceAll("eyJ[\\w.…-]+", "<token>")
        // Under load, sleep can take slightly longer than the requested duration.
        .replaceAll("(\"seconds\":\\d)\\d", "$1x");
  }
}
