package dev.baton.application.service;

import static dev.baton.domain.TaskFixtures.COUNT_TASK;
import static dev.baton.domain.TaskFixtures.assertThrown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.model.StorageUnavailableException;
import dev.baton.application.service.task.SyncTasksFileUseCase;
import dev.baton.domain.TaskFixtures;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Two nodes on one database: one with file 1, in which the quiz needs 3, and one with file 2, in
 * which it needs 5.
 */
class TasksFileSyncTest extends UseCaseFixture {
  private static final int CHECKS_BEFORE_ROLLBACK = 8;

  private final SyncTasksFileUseCase oldNode = startNode();
  private final SyncTasksFileUseCase newNode = startNode();

  @BeforeEach
  void deployBothFiles() {
    database.sharedByNodes = true;
    loadQuizFile(oldNode, 3);
    loadQuizFile(newNode, 5);
  }

  @Test
  void keepsTheNewerFileWhileItsNodeRuns() {
    assertThat(loadQuizFile(oldNode, 3)).isFalse();
    for (int check = 0; check < 3 * CHECKS_BEFORE_ROLLBACK; check++) {
      oldNode.checkForRollback();
      newNode.checkForRollback();
    }

    assertThat(getTarget()).isEqualTo(5);
  }

  @Test
  void rollsBackWithinAMinuteOfTheNewerNodeStoppingAndForwardAtOnce() {
    loadQuizFile(oldNode, 3);
    checkOldNode(CHECKS_BEFORE_ROLLBACK - 1);
    assertThat(getTarget()).isEqualTo(5);

    checkOldNode(1);
    assertThat(getTarget()).isEqualTo(3);
    assertThat(SyncTasksFileUseCase.CHECK_INTERVAL.multipliedBy(CHECKS_BEFORE_ROLLBACK + 1))
        .isLessThan(Duration.ofMinutes(1));

    assertThat(loadQuizFile(newNode, 5)).isTrue();
    assertThat(getTarget()).isEqualTo(5);
  }

  @Test
  void doesNotTreatOutageAsStoppedNode() {
    checkOldNode(CHECKS_BEFORE_ROLLBACK - 1);
    database.unavailable = true;
    assertThrown(StorageUnavailableException.class, oldNode::checkForRollback);
    database.unavailable = false;

    checkOldNode(CHECKS_BEFORE_ROLLBACK - 1);

    assertThat(getTarget()).isEqualTo(5);
  }

  @Test
  void appliesAnOlderFileAtOnceIfNoOtherNodeCanExist() {
    database.sharedByNodes = false;

    assertThat(loadQuizFile(oldNode, 3)).isTrue();
    assertThat(getTarget()).isEqualTo(3);
  }

  private static boolean loadQuizFile(SyncTasksFileUseCase node, int needCount) {
    return node.loadFile(
            "digest-" + needCount,
            TaskFixtures.toBatch(
                List.of(TaskFixtures.parseDefinition(COUNT_TASK + "need_count=" + needCount))))
        .applied();
  }

  private void checkOldNode(int checkCount) {
    IntStream.range(0, checkCount).forEach(_ -> oldNode.checkForRollback());
  }

  private long getTarget() {
    return getStatus("quiz").progress().target();
  }
}
