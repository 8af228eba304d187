package dev.baton.bootstrap.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.web.support.ApiResponse;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A reversal belongs to the task of the award that it reverses. */
class ReversalsIT extends OnRecordsNode {
  @Test
  void theReversalOfAnAwardHasItsTaskKey() {
    String task = admin.defineTask("{'evaluator':'checkin','period':'ONCE','points':100}");
    learner.checkIn(task);

    ApiResponse reversal = learner.reverseEntry(1);

    assertThat(listAwards(task)).containsExactly(learner.id() + " 100", learner.id() + " -100");
    assertThat(reversal.getText("task_key")).isEqualTo(task);
    assertThat(learner.api().get("/api/growth/points/entries").getText("items/0/task_key"))
        .isEqualTo(task);
    assertThat(admin.exportColumns("actions.csv?task_key=" + task, "action"))
        .contains("points.reversed");
    assertThat(awaitWebhooks(learner, "points.changed", task, 2))
        .map(data -> data.get("amount").intValue())
        .containsExactlyInAnyOrder(100, -100);
  }

  @Test
  void theReversalOfAnAdjustmentHasNoTaskKey() {
    admin
        .api()
        .withHeader("Idempotency-Key", "gift-1")
        .post("/api/admin/users/" + learner.id() + "/points", Map.of("amount", 5, "reason", "Gift"))
        .assertOk();

    assertThat(learner.reverseEntry(1).getNode("task_key").isNull()).isTrue();
  }

  @Test
  void aLaterEditDoesNotPayAReversedAwardAgain() {
    String lesson = admin.defineLesson("ONCE", 600);
    learner.study(lesson, 600);
    learner.reverseEntry(1);

    admin.editTask(lesson, "need_seconds", 300).assertOk();
    admin.awaitJobs();

    assertThat(learner.getTask(lesson).getText("today_status")).isEqualTo("done");
    assertThat(learner.api().getBalance()).isZero();
  }
}
