package dev.baton.bootstrap.records;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A domain that is taken off a task keeps its own history of it, and sees no other domain's. */
class WithdrawnTaskIT extends OnRecordsNode {
  private final Admin acme = admin.withBoundKey("acme");
  private final Learner finished = createLearner("acme");
  private final Learner unfinished = createLearner("acme");
  private String lesson;

  @BeforeEach
  void withdrawLessonFromAcme() {
    lesson = admin.defineLesson("ONCE", 600, "'domains':['acme','globex']");
    finished.study(lesson, 600);
    unfinished.study(lesson, 360);
    createLearner("globex").study(lesson, 600);
    admin.editTask(lesson, "domains", List.of("globex")).assertOk();
  }

  @Test
  void theDomainsKeyExportsItsHistoryOfTheTask() {
    String query = ".csv?task_key=" + lesson;

    assertThat(acme.exportColumns("completions" + query, "iam_id")).containsExactly(finished.id());
    assertThat(acme.exportColumns("ledger" + query, "iam_id")).containsExactly(finished.id());
    assertThat(acme.exportColumns("time" + query, "iam_id"))
        .containsExactly(finished.id(), unfinished.id());
    assertThat(acme.exportColumns("progress" + query, "iam_id", "current"))
        .containsExactly(finished.id() + " 600000", unfinished.id() + " 360000");
    assertThat(acme.exportRows("checks" + query)).isEmpty();
  }

  @Test
  void theUnfilteredProgressExportKeepsTheRows() {
    assertThat(acme.exportColumns("progress.csv", "iam_id", "task_key"))
        .contains(finished.id() + " " + lesson, unfinished.id() + " " + lesson);
    assertThat(admin.exportColumns("progress.csv?domain_id=acme", "iam_id", "task_key"))
        .contains(finished.id() + " " + lesson, unfinished.id() + " " + lesson);
  }

  @Test
  void reportsAndTheUserRecordKeepTheTask() {
    assertThat(acme.listProgress(lesson))
        .containsExactly(
            finished.id() + " 1970-01-01 done 600000/600000",
            unfinished.id() + " 1970-01-01 todo 360000/600000");
    assertThat(acme.listDailyCounts(lesson, 1)).containsExactly("2026-11-03 1");
    assertThat(
            acme.get("/users/" + unfinished.id()).assertOk().getText("progress/items/0/task_key"))
        .isEqualTo(lesson);
  }

  @Test
  void theDefinitionAndTasksThatTheDomainNeverHadStayHidden() {
    String globexOnly = admin.defineLesson("ONCE", 600, "'domains':['globex']");

    acme.get("/tasks/" + lesson).assertProblem(404, "task_not_found");
    finished.api().startSession(lesson).assertProblem(404, "task_not_found");
    acme.get("/exports/progress.csv?task_key=" + globexOnly).assertProblem(404, "task_not_found");
  }

  @Test
  void aTargetLoweredAfterTheWithdrawalDoesNotPayTheDomainsUsers() {
    admin.editTask(lesson, "need_seconds", 300).assertOk();
    admin.awaitJobs();

    assertThat(unfinished.api().getBalance()).isZero();
  }
}
