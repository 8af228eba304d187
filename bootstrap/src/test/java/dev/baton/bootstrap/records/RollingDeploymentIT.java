package dev.baton.bootstrap.records;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.baton.application.service.task.SyncTasksFileUseCase;
import dev.baton.bootstrap.support.Node;
import dev.baton.domain.TestClock;
import dev.baton.persistence.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** The newest tasks file among the running nodes is in force. */
@ExtendWith(OutputCaptureExtension.class)
class RollingDeploymentIT {
  private static final String OLDER_FILE =
      """
      tasks:
        - { task_key: quiz, evaluator: count, period: ONCE, points: 5, event: viewed, need_count: 3 }
      """;
  private static final String NEWER_FILE =
      """
      tasks:
        - { task_key: quiz, evaluator: count, period: ONCE, points: 5, event: passed, need_count: 3 }
        - { task_key: added, evaluator: checkin, period: ONCE, points: 1 }
      """;
  private static final String WARNING = "is older than the tasks file in force";

  private final TestClock clock = new TestClock();
  @TempDir private Path directory;

  @Test
  void aNodeThatRestartsWithTheOlderFileRevertsNothing(CapturedOutput log) throws IOException {
    try (TestDatabase database = TestDatabase.createPostgres()) {
      startNode(database, OLDER_FILE).close();
      try (Node newer = startNode(database, NEWER_FILE)) {
        Learner learner = new Learner(newer, clock, "ada");
        learner.sendEvent("passed", clock.instant());
        learner.sendEvent("passed", clock.instant());
        assertThat(log.getAll()).doesNotContain(WARNING);

        try (Node older = startNode(database, OLDER_FILE)) {
          for (Node node : List.of(older, newer)) {
            assertThat(new Learner(node, clock, "ada").getProgress("quiz")).isEqualTo("todo 2/3");
            assertThat(describeCatalog(node)).isEqualTo("event=passed added=true");
          }
          assertThat(log.getAll()).contains(WARNING);
        }
      }
    }
  }

  @Test
  void theOlderFileIsNotAppliedWhileANodeWithTheNewerOneRuns() throws IOException {
    try (TestDatabase database = TestDatabase.createPostgres()) {
      startNode(database, OLDER_FILE).close();
      try (Node newer = startNode(database, NEWER_FILE);
          Node older = startNode(database, OLDER_FILE)) {
        checkForRollback(newer, older);
        assertThat(describeCatalog(older)).isEqualTo("event=passed added=true");

        newer.context().close();
        checkForRollback(older);
        assertThat(describeCatalog(older)).isEqualTo("event=viewed added=false");

        try (Node redeployed = startNode(database, NEWER_FILE)) {
          checkForRollback(redeployed, older);
          assertThat(describeCatalog(older)).isEqualTo("event=passed added=true");
        }
      }
    }
  }

  /** Waits for the nodes' own timers, which take about 40 s. */
  @Test
  @Tag("slow")
  void theOlderFileAppliesOnceNoNodeHasTheNewerOne() throws IOException {
    try (TestDatabase database = TestDatabase.createPostgres()) {
      startNode(database, OLDER_FILE).close();
      try (Node newer = startNode(database, NEWER_FILE);
          Node older = startNode(database, OLDER_FILE)) {
        assertThat(describeCatalog(older)).isEqualTo("event=passed added=true");

        newer.context().close();

        await()
            .atMost(Duration.ofMinutes(3))
            .untilAsserted(
                () -> assertThat(describeCatalog(older)).isEqualTo("event=viewed added=false"));
      }
    }
  }

  @Test
  void onH2TheOlderFileAppliesAtOnce(CapturedOutput log) throws IOException {
    try (TestDatabase database = TestDatabase.createH2()) {
      startNode(database, OLDER_FILE).close();
      startNode(database, NEWER_FILE).close();

      try (Node node = startNode(database, OLDER_FILE)) {
        assertThat(describeCatalog(node)).isEqualTo("event=viewed added=false");
        assertThat(log.getAll()).doesNotContain(WARNING);
      }
    }
  }

  private Node startNode(TestDatabase database, String tasksFile) throws IOException {
    clock.advance(Duration.ofMinutes(1));
    Path file = Files.writeString(Files.createTempFile(directory, "tasks", ".yaml"), tasksFile);
    return Node.start(database, clock, "--baton.tasks-file=" + file);
  }

  /** Runs the checks of one minute on each of {@code nodes} in turn. */
  private static void checkForRollback(Node... nodes) {
    long checkCount = Duration.ofMinutes(1).dividedBy(SyncTasksFileUseCase.CHECK_INTERVAL);
    for (long check = 0; check < checkCount; check++) {
      for (Node node : nodes) {
        node.getBean(SyncTasksFileUseCase.class).checkForRollback();
      }
    }
  }

  /** The two values in which the files differ. */
  private static String describeCatalog(Node node) {
    Admin admin = Admin.of(node);
    return "event=%s added=%s"
        .formatted(
            admin.get("/tasks/quiz").assertOk().getText("event"),
            admin.get("/tasks/added").assertOk().getText("enabled"));
  }
}
