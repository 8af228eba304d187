package dev.baton.bootstrap.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.bootstrap.support.Jar;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StartupIT {
  @Test
  void reportsMissingIdentitySettings() throws Exception {
    assertThat(getStartupFailureReport("--baton.identity.secret"))
        .contains(
            "baton.identity.secret",
            "baton.identity.jwk-set-uri",
            "baton.identity.issuer-uri",
            "demo");
  }

  @Test
  void reportsMisspelledSettingWithoutValue() throws Exception {
    assertThat(getStartupFailureReport("--baton.api-key=" + ApiClient.API_KEY))
        .contains("does not know baton.api-key. Did you mean baton.api-keys?");
  }

  @Test
  @Tag("slow")
  void rejectsHttp2() throws Exception {
    assertThat(getStartupFailureReport("--server.http2.enabled=true")).contains("HTTP/1.1 only");
  }

  @Test
  @Tag("slow")
  void reportsYamlErrorLineWithoutSecret(@TempDir Path directory) throws Exception {
    Path file =
        Files.writeString(
            directory.resolve("application.yaml"),
            "baton:\n  api-keys: " + ApiClient.API_KEY + ": x\n");

    assertThat(getStartupFailureReport("--spring.config.additional-location=" + file))
        .contains("not valid YAML at line 2");
  }

  @Test
  void reportsInvalidTasksFileField(@TempDir Path directory) throws Exception {
    Path file =
        Files.writeString(
            directory.resolve("tasks.yaml"),
            "tasks: [{task_key: read, evaluator: dwell, period: daily, points: 1, need_secs: 30}]");
    assertThat(getStartupFailureReport("--baton.tasks-file=" + file))
        .contains("Task read: need_secs is not a known field");
  }

  /**
   * Asserts that startup fails without logging a stack trace or a secret, and returns the failure
   * report.
   */
  private static String getStartupFailureReport(String argument) throws InterruptedException {
    try (TestDatabase database = TestDatabase.createH2();
        Jar jar = Jar.launch(0, database, argument)) {
      assertThat(jar.process().waitFor(3, TimeUnit.MINUTES)).as(jar::readOutput).isTrue();
      assertThat(jar.process().exitValue()).isNotZero();
      String output = jar.readOutput();
      assertThat(output)
          .contains("FAILED TO START")
          .doesNotContain("\tat ", ApiClient.API_KEY, ApiClient.IDENTITY_SECRET);
      String report = output.substring(output.indexOf("FAILED TO START"));
      assertThat(report.lines().filter(line -> !line.isBlank())).hasSizeLessThan(10);
      return report;
    }
  }
}
