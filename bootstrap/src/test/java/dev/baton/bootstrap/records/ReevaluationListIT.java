package dev.baton.bootstrap.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.web.support.ApiResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** {@code GET /api/admin/reevaluations}. */
class ReevaluationListIT extends OnRecordsNode {
  @Test
  void aFinishedJobReportsItsCounts() {
    String lesson = admin.defineLesson("ONCE", 600);
    learner.study(lesson, 360);
    createLearner("default").study(lesson, 60);
    admin.awaitJobs();

    admin.editTask(lesson, "need_seconds", 300).assertOk();
    admin.awaitJobs();

    JsonNode job = admin.listJobs(lesson).getFirst();
    assertThat(
            Stream.of("percent", "user_count", "completion_count", "failure_count")
                .map(field -> job.get(field).longValue()))
        .containsExactly(100L, 2L, 1L, 0L);
    assertThat(job.get("domain_id").isNull()).isTrue();
    assertThat(job.get("created_at").longValue()).isEqualTo(clock.millis());
    assertThat(job.get("finished_at").longValue()).isEqualTo(clock.millis());
  }

  @Test
  void anEditThatCannotChangeProgressCreatesNoJob() {
    String lesson = admin.defineLesson("ONCE", 600);
    learner.study(lesson, 360);
    int jobCount = admin.listJobs(lesson).size();

    admin.editTask(lesson, Map.of("title", "Renamed", "position", 3)).assertOk();

    assertThat(admin.listJobs(lesson)).hasSize(jobCount);
  }

  @Test
  void jobsArePagedNewestFirst() {
    String older = defineAndShorten("'position':1");
    String newer = defineAndShorten("'position':2");

    List<String> taskKeys = new ArrayList<>();
    String cursor = "";
    for (int remaining = admin.listJobs(newer).size() + 1; remaining > 0; remaining--) {
      ApiResponse page = admin.get("/reevaluations?limit=1&cursor=" + cursor).assertOk();
      taskKeys.add(page.getText("items/0/task_keys/0"));
      cursor = page.getText("next_cursor");
    }

    assertThat(taskKeys).startsWith(newer).endsWith(older).containsOnlyOnce(older);
  }

  @Test
  void aBoundKeySeesOnlyTheJobsOfItsDomainsOwnTasks() {
    Admin acme = admin.withBoundKey("acme");
    String own = defineAndShorten("'domains':['acme']");
    List<String> others =
        List.of(
            defineAndShorten("'domains':['globex']"),
            defineAndShorten("'domains':['acme','globex']"),
            defineAndShorten("'position':1"));
    admin.awaitJobs();

    assertThat(acme.listJobs(own)).isNotEmpty();
    assertThat(acme.listItems("/reevaluations?limit=500"))
        .allSatisfy(job -> assertThat(job.get("domain_id").asString()).isEqualTo("acme"))
        .isEqualTo(admin.listItems("/reevaluations?limit=500&domain_id=acme"));
    assertThat(others)
        .allSatisfy(task -> {
          assertThat(admin.listJobs(task)).isNotEmpty();
          assertThat(acme.listJobs(task)).isEmpty();
        });
    acme.get("/reevaluations?domain_id=globex").assertProblem(403, "forbidden");
  }

  private String defineAndShorten(String extraField) {
    String lesson = admin.defineLesson("ONCE", 600, extraField);
    admin.editTask(lesson, "need_seconds", 300).assertOk();
    return lesson;
  }
}
