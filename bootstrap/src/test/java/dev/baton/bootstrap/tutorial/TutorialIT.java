package dev.baton.bootstrap.tutorial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.baton.bootstrap.support.Jar;
import dev.baton.domain.TestAssumptions;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;

/**
 * Follows {@code docs/evaluators.md}: builds the examples outside the checkout, and loads them into
 * the jar as plugins.
 */
@Tag("slow")
class TutorialIT {
  @TempDir private static Path directory;
  private static TestDatabase database;
  private static Jar jar;

  @BeforeAll
  static void startJarWithExamplePlugins() throws Exception {
    Path repository = createLocalRepository();
    Path plugins = Files.createDirectory(directory.resolve("plugins"));
    for (String name : List.of("scroll-evaluator", "evaluator-recipes")) {
      Files.copy(buildExample(name, repository), plugins.resolve(name + ".jar"));
    }
    database = TestDatabase.createH2();
    jar = Jar.start(database, "--baton.plugins-dir=" + plugins);
  }

  @AfterAll
  static void stopJar() {
    if (jar != null) {
      jar.close();
    }
    if (database != null) {
      database.close();
    }
  }

  @Test
  void scrollAwardsPointsAtRequiredDepth() {
    ApiClient reader = jar.api().asUser("reader");
    String task =
        reader.defineTask("{'evaluator':'scroll','period':'ONCE','points':5,'need_seconds':1}");
    ApiClient idleUser = reader.asUser("idler");
    ApiResponse idleSession = idleUser.startSession(task).assertOk();
    AtomicReference<ApiResponse> last = new AtomicReference<>(reader.startSession(task).assertOk());
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() ->
            last.updateAndGet(reply ->
                    reader
                        .sendHeartbeat(reply, "readings", Map.of("scroll_percent", 93))
                        .assertOk())
                .getText("today_status")
                .equals("done"));
    assertThat(reader.getBalance()).isEqualTo(5);
    assertThat(
            idleUser
                .sendHeartbeat(idleSession, "readings", Map.of("scroll_percent", 89))
                .getText("today_status"))
        .isEqualTo("todo");
  }

  @Test
  void spendAwardsPointsWhenDistinctEventsReachRequiredSum() {
    ApiClient buyer = jar.api().asUser("buyer");
    String task =
        buyer.defineTask(
            "{'evaluator':'spend','period':'ONCE','points':20,'event':'order.paid','need_amount':5000}");

    List.of("order-1", "order-1", "order-2").forEach(id -> sendOrder(id, 2000));
    assertThat(buyer.get("/api/growth/tasks/" + task).getLong("progress/current")).isEqualTo(4000);
    assertThat(buyer.getBalance()).isZero();

    sendOrder("order-3", 1000);
    assertThat(buyer.getBalance()).isEqualTo(20);
  }

  private static void sendOrder(String eventId, long amount) {
    jar.api()
        .asBackend()
        .post(
            "/api/admin/events",
            Map.of(
                "event_id",
                eventId,
                "name",
                "order.paid",
                "iam_id",
                "buyer",
                "readings",
                Map.of("amount", amount)))
        .assertOk();
  }

  /** Builds and tests a copy of the example project {@code name}, and returns its jar. */
  private static Path buildExample(String name, Path repository) throws Exception {
    Path project = directory.resolve(name);
    FileSystemUtils.copyRecursively(Path.of("..", "examples", name), project);
    Path log = directory.resolve(name + ".log");
    int exitCode =
        new ProcessBuilder(
                TestAssumptions.requireExecutable("mvn").toString(),
                "--batch-mode",
                "-Dmaven.repo.local=" + repository,
                "-DfailIfNoTests",
                "package")
            .directory(project.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start()
            .waitFor();
    assertThat(exitCode).as("%s", Files.readString(log)).isZero();
    return project.resolve("target/" + name + "-1.0.jar");
  }

  /**
   * Creates a Maven repository that links to this build's local repository without modifying it,
   * and adds Baton's artifacts as {@code mvn install} would.
   */
  private static Path createLocalRepository() throws IOException {
    Path repository = Files.createDirectory(directory.resolve("repository"));
    try (Stream<Path> groups = Files.list(Path.of(System.getProperty("baton.repository")))) {
      for (Path group : groups.filter(path -> !path.endsWith("dev")).toList()) {
        Files.createSymbolicLink(repository.resolve(group.getFileName()), group);
      }
    }
    String version = System.getProperty("baton.version");
    Map<String, String> artifacts =
        Map.of(
            "baton/%s/baton-%s.pom",
            "pom.xml",
            "domain/%s/domain-%s.pom",
            "domain/pom.xml",
            "domain/%s/domain-%s.jar",
            "domain/target/domain-" + version + ".jar",
            "domain/%s/domain-%s-kit.jar",
            "domain/target/domain-" + version + "-kit.jar");
    for (var artifact : artifacts.entrySet()) {
      Path published = repository.resolve("dev/baton/" + artifact.getKey().replace("%s", version));
      Files.createDirectories(published.getParent());
      Files.copy(Path.of("..", artifact.getValue()), published);
    }
    return repository;
  }
}
