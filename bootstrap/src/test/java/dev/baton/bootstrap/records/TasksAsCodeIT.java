package dev.baton.bootstrap.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.ConcurrentCalls;
import dev.baton.bootstrap.support.Node;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Tests the admin API's task keys, batches, conditional requests and deletion through HTTP. */
class TasksAsCodeIT extends OnRecordsNode {
  private static final String LESSON =
      "{'evaluator':'dwell','period':'ONCE','points':%d,'need_seconds':60,'max_gap_ms':600000}";

  private final Admin acme = admin.withBoundKey("acme");
  private final Admin globex = admin.withBoundKey("globex");
  private final String key = ApiClient.generateName("intro");

  @Test
  void keepsTheRecordsOfEqualKeysApart() {
    acme.putTask(key, LESSON.formatted(1)).assertOk();
    globex.putTask(key, LESSON.formatted(2)).assertOk();
    admin.get("/tasks/" + key).assertProblem(409, "task_key_ambiguous");
    admin.putTask(key, LESSON.formatted(3)).assertOk();
    Learner globexUser = createLearner("globex");

    createLearner("acme").study(key, 60);
    globexUser.study(key, 60);
    learner.study(key, 60);

    assertThat(
            Stream.of("&domain_id=acme", "&domain_id=globex", "")
                .map(query ->
                    admin.exportColumns(
                        "ledger.csv?task_key=" + key + query, "task_key", "amount")))
        .containsExactly(List.of(key + " 1"), List.of(key + " 2"), List.of(key + " 3"));
    assertThat(globex.listProgress(key))
        .containsExactly(globexUser.id() + " 1970-01-01 done 60000/60000");
    assertThat(globexUser.getReceiptClaims(key).get("task_key").asString()).isEqualTo(key);
    assertThat(awaitWebhook(globexUser, "task.completed", key).get("points").asInt()).isEqualTo(2);
    assertThat(admin.get("/tasks/" + key + "?domain_id=globex").getText("owner_domain_id"))
        .isEqualTo("globex");
  }

  @Test
  void replacesASharedTaskForOneDomainOnlyOnExplicitRequest() {
    admin.putTask(key, LESSON.formatted(3)).assertOk();

    acme.putTask(key, LESSON.formatted(1)).assertProblem(403, "forbidden");
    admin
        .putTask(key + "?domain_id=acme", LESSON.formatted(1))
        .assertProblem(400, "invalid_request");
    deleteTask(admin.api(), key + "?domain_id=acme").assertProblem(400, "invalid_request");
    admin.editTask(key, Map.of("owner_domain_id", "acme", "points", 1)).assertOk();

    assertThat(Stream.of(acme, globex).map(tenant -> tenant.get("/tasks/" + key).getLong("points")))
        .containsExactly(1L, 3L);
  }

  @Test
  void copiesADomainsTaskForAnotherDomain() {
    acme.putTask(key, LESSON.formatted(1)).assertOk();

    admin.editTask(key, Map.of("domains", List.of("globex"), "points", 2)).assertOk();

    assertThat(Stream.of(acme, globex).map(tenant -> tenant.get("/tasks/" + key).getLong("points")))
        .containsExactly(1L, 2L);
  }

  @Test
  void appliesTheListOfOneInstallationToAnother() {
    acme.putTask(key, LESSON.formatted(1)).assertOk();
    admin.putTask(key, LESSON.formatted(3)).assertOk();
    String course =
        admin.defineCourse(
            "ONCE",
            List.of(key),
            "'meta':{'a':{'b':{'c':[1.5]}}}",
            "'opens_at':'2026-01-01T00:00Z'");

    try (Node other = Node.start(TestDatabase.createH2(), clock)) {
      Admin target = Admin.of(other);
      String list = acme.get("/tasks?limit=500").assertOk().body();
      List<JsonNode> ours =
          Stream.of(course, key, key + "?domain_id=acme")
              .map(path -> admin.get("/tasks/" + path).parseJson())
              .toList();
      target.api().put("/api/admin/tasks", Map.of("items", ours)).assertOk();

      assertThat(target.listItems("/tasks")).containsExactlyInAnyOrderElementsOf(ours);
      assertThat(
              acme.api()
                  .put("/api/admin/tasks", list)
                  .assertOk()
                  .getNode("tasks")
                  .findValuesAsString("result"))
          .containsOnly("unchanged");
    }
  }

  @Test
  void reportsEveryErrorOfABatch() {
    ApiResponse response =
        putTasks(
            "",
            """
            {'task_key':'%1$s','evaluator':'checkin','period':'ONCE','points':1},
            {'task_key':'b','evaluator':'visits','period':'HOURLY','points':1,'need_count':0,'need_secs':5},
            {'task_key':'c','evaluator':'all','period':'ONCE','points':-1,'of':['b','%1$s','missing']},
            'text'\
            """
                .formatted(key));

    response.assertProblem(400, "invalid_tasks");
    assertThat(
            response
                .getNode("errors")
                .valueStream()
                .map(error -> error.get("index") + " " + error.get("field").asString()))
        .containsExactly(
            "1 need_secs",
            "1 need_count",
            "1 need_seconds",
            "1 period",
            "2 points",
            "2 of",
            "3 Each task");
    admin.get("/tasks/" + key).assertProblem(404, "task_not_found");
  }

  @ParameterizedTest
  @ValueSource(strings = {"?dry_run=true", "?dry_run", "?dry_run="})
  void dryRunReportsChangesAndRestartedUsers(String query) {
    String event = ApiClient.generateName("passed");
    String quiz = admin.defineQuiz("ONCE", event, 3);
    learner.sendEvent(event, clock.instant());

    ApiResponse response =
        putTasks(
                query,
                "{'task_key':'%s','evaluator':'count','period':'ONCE','points':10,'event':'other','need_count':3}"
                    .formatted(quiz))
            .assertOk();

    assertThat(response.getNode("tasks/0").toString().replace('"', '\''))
        .isEqualTo(
            "{'task_key':'%s','result':'changed','changes':[{'field':'event','before':'%s','after':'other'}],'restarts_progress':true,'restarted_user_count':1}",
            quiz, event);
    assertThat(learner.getProgress(quiz)).isEqualTo("todo 1/3");
  }

  @Test
  void honoursPreconditionsAndRecordsTheChange() {
    String entityTag = putIf("If-None-Match", "*", 1).assertOk().findHeader("etag").orElseThrow();
    putIf("If-None-Match", "*", 2).assertProblem(412, "precondition_failed");
    assertThat(admin.get("/tasks/" + key).getText("etag")).isEqualTo(entityTag);

    putIf("If-Match", "\"other\", W/" + entityTag, 2).assertOk();
    putIf("If-Match", entityTag, 3).assertProblem(412, "precondition_failed");
    putIf("If-Match", entityTag.replace("\"", ""), 3).assertProblem(400, "invalid_request");
    deleteTask(admin.api().withHeader("If-Match", entityTag), key)
        .assertProblem(412, "precondition_failed");

    assertThat(admin.exportColumns("actions.csv?task_key=" + key, "action", "changes"))
        .containsExactly(
            "task.edited [{\"field\":\"points\",\"before\":1,\"after\":2}]", "task.created ");
  }

  @Test
  void onlyOneOfConcurrentConditionalEditsApplies() {
    String entityTag = admin.putTask(key, LESSON.formatted(100)).getText("etag");

    assertThat(ConcurrentCalls.runAll(8, points -> putIf("If-Match", entityTag, points).status()))
        .containsOnlyOnce(200)
        .containsOnly(200, 412);
  }

  @Test
  void reusedKeyStartsAgainAndOldReceiptsRemain() {
    admin.putTask(key, LESSON.formatted(1)).assertOk();
    ApiResponse oldSession = learner.api().startSession(key).assertOk();
    learner.study(key, 60);

    assertThat(deleteTask(admin.api(), key).status()).isEqualTo(204);
    assertThat(listAwards(key)).containsExactly(learner.id() + " 1");
    admin.putTask(key, LESSON.formatted(2)).assertOk();

    learner.api().sendHeartbeat(oldSession, "save", true).assertProblem(404, "task_not_found");
    assertThat(learner.getProgress(key)).isEqualTo("todo 0/60000");
    assertThat(learner.getReceiptClaims(key).get("task_key").asString()).isEqualTo(key);
    learner.study(key, 60);
    assertThat(listAwards(key)).containsExactly(learner.id() + " 2");
    assertThat(admin.exportColumns("actions.csv?task_key=" + key, "action"))
        .containsExactly("task.created", "task.deleted", "task.created");
  }

  private ApiResponse putTasks(String query, String tasks) {
    return admin
        .api()
        .put("/api/admin/tasks" + query, ("{'tasks':[" + tasks + "]}").replace('\'', '"'));
  }

  private ApiResponse putIf(String header, String value, int points) {
    return new Admin(admin.api().withHeader(header, value)).putTask(key, LESSON.formatted(points));
  }

  private static ApiResponse deleteTask(ApiClient api, String keyAndQuery) {
    return api.send("DELETE", "/api/admin/tasks/" + keyAndQuery, "");
  }
}
