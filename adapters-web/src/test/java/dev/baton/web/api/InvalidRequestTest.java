package dev.baton.web.api;

import static dev.baton.web.support.RawConnection.formatRequestHead;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import dev.baton.web.support.RawConnection;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InvalidRequestTest extends AbstractInvalidInputTest {
  private static final String EVENTS_PATH = "/api/admin/events";

  private final String userPath = "/api/admin/users/" + iamId;
  private final ApiClient idempotentClient = backend.withHeader("Idempotency-Key", "one");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{",
        "[]",
        "null",
        " ",
        "7",
        "{case_id:1}",
        "{'case_id':'a',}",
        "{'case_id':'a','case_id':'b'}",
        "case_id=a"
      })
  void rejectsBodyThatIsNotOneJsonObject(String body) {
    assertInvalidField("body", () -> user.post(START_PATH, toJson(body)));
    assertInvalidField("body", () -> backend.post(EVENTS_PATH, toJson(body)));
  }

  @Test
  void rejectsNonUtf8Body() {
    byte[] body = toJson("{'case_id':'café'}").getBytes(StandardCharsets.ISO_8859_1);
    assertThat(assertInvalidField("body", () -> user.post(START_PATH, body))).contains("UTF-8");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"null", "''", "' '", "1.5", "true", "['a']", "'a\\nb'", "'\\u0000'", "'\\ud800'"})
  void rejectsCaseIdThatIsNotSingleLineText(String value) {
    assertInvalidField("case_id", () -> user.post(START_PATH, toJson("{'case_id':" + value + "}")));
  }

  @Test
  void limitsCaseIdTo128Bytes() {
    assertInvalidField("case_id", () -> user.post(START_PATH, Map.of("case_id", "案".repeat(43))));
    user.post(START_PATH, Map.of("case_id", "a".repeat(128))).assertOk();
  }

  @ParameterizedTest
  @CsvSource({"event_id,255", "name,64", "iam_id,255", "domain_id,64", "subject,255"})
  void limitsLengthOfEventFields(String field, int limit) {
    assertThat(assertInvalidField(field, () -> postEvent(field, "a".repeat(limit + 1))))
        .contains("limit is " + limit);
    postEvent(field, "a".repeat(limit)).assertOk();
  }

  @ParameterizedTest
  @CsvSource({
    "event_id,",
    "name,",
    "iam_id,",
    "domainId,shop",
    "occurred_at,1793696400",
    "occurred_at,2026-11-03T08:00:00",
    "occurred_at,03/11/2026",
    "occurred_at,2026-11-04T09:00:00Z"
  })
  void rejectsEventWithMissingUnknownOrInvalidField(String field, String value) {
    assertInvalidField(field, () -> postEvent(field, value));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0",
        "1.5",
        "10.000000000000000001",
        "9007199254740992",
        "-1e30",
        "1e-999999999",
        "'ten'",
        "'1,000'",
        "null",
        "[1]"
      })
  void requiresNonZeroIntegerAmount(String amount) {
    assertInvalidField(
        "amount",
        () ->
            idempotentClient.post(
                userPath + "/points", toJson("{'reason':'r','amount':" + amount + "}")));
  }

  @Test
  void requiresReasonKeyAndSufficientBalanceForAdjustment() {
    String pointsPath = userPath + "/points";
    Map<String, Object> adjustment = Map.of("amount", 5, "reason", "Gift");
    assertInvalidField("reason", () -> idempotentClient.post(pointsPath, Map.of("amount", 5)));
    assertInvalidField(
        "reason",
        () -> idempotentClient.post(pointsPath, Map.of("amount", 5, "reason", "a".repeat(1001))));
    assertInvalidField("Idempotency-Key", () -> backend.post(pointsPath, adjustment));
    assertInvalidField(
        "Idempotency-Key",
        () -> backend.withHeader("Idempotency-Key", "k".repeat(256)).post(pointsPath, adjustment));
    assertRejected(
        409,
        "insufficient_points",
        () -> idempotentClient.post(pointsPath, Map.of("amount", -1, "reason", "Shop")));
    idempotentClient.post(pointsPath, adjustment).assertOk();
    assertRejected(
        422,
        "idempotency_key_reused",
        () -> idempotentClient.post(pointsPath, Map.of("amount", 6, "reason", "Gift")));
  }

  @Test
  void requiresTaskReasonAndPeriodForWaiver() {
    String waiversPath = userPath + "/waivers";
    assertInvalidField("task_key", () -> backend.post(waiversPath, Map.of("reason", "Outage")));
    assertInvalidField(
        "reason", () -> backend.post(waiversPath, Map.of("task_key", "clip-watch", "reason", " ")));
    assertInvalidField(
        "reason",
        () ->
            backend.post(
                waiversPath, Map.of("task_key", "clip-watch", "reason", "a".repeat(1001))));
    assertInvalidField(
        "at", () -> backend.post(waiversPath, Map.of("task_key", TASK, "reason", "Outage")));
    assertRejected(
        404,
        "task_not_found",
        () -> backend.post(waiversPath, Map.of("task_key", "unknown", "reason", "Outage")));
  }

  @ParameterizedTest
  @CsvSource({
    "need_secs,30",
    "need_seconds,0",
    "max_gap_ms,499",
    "points,-1",
    "period,hourly",
    "evaluator,stay",
    "zone,Mars",
    "task_key,other",
    "cases,one",
    "enabled,perhaps",
    "opens_at,tomorrow"
  })
  void validatesEachFieldOfTaskDefinition(String field, String value) {
    Map<String, Object> task =
        new HashMap<>(
            Map.of("evaluator", "dwell", "period", "DAILY", "points", 1, "need_seconds", 1));
    task.put(field, value);
    assertInvalidField(
        field, () -> backend.put("/api/admin/tasks/" + ApiClient.generateName("task"), task));
  }

  @Test
  void rejectsRequestIncompatibleWithTask() {
    String disabledTask =
        anonymous.defineTask(
            "{'evaluator':'dwell','period':'ONCE','points':1,'need_seconds':1,'enabled':false}");
    assertRejected(409, "task_not_open", () -> user.startSession(disabledTask));
    assertRejected(409, "wrong_evaluator", () -> user.startSession("check-in-daily"));
    assertRejected(
        409, "wrong_evaluator", () -> user.post("/api/growth/tasks/" + TASK + "/check-ins", ""));
    assertRejected(422, "case_not_allowed", () -> user.startSession("clip-watch"));
    String taskPath = "/api/admin/tasks/" + TASK;
    assertRejected(
        409,
        "task_managed_by_file",
        () -> backend.put(taskPath, backend.get(taskPath).body().replace("true", "false")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"unknown", "CASE-VIEW-DAILY", "%E4%BB%BB%E5%8A%A1", "a%27%20b"})
  void returnsNotFoundForUnknownTask(String key) {
    assertRejected(404, "task_not_found", () -> user.get("/api/growth/tasks/" + key));
    assertRejected(404, "task_not_found", () -> user.startSession(key));
    assertRejected(404, "task_not_found", () -> backend.get("/api/admin/tasks/" + key));
    assertRejected(
        404, "task_not_found", () -> backend.get("/api/admin/exports/time.csv?task_key=" + key));
  }

  @Test
  void returnsProblemForUnknownRouteMethodUserOrDelivery() {
    assertRejected(404, "route_not_found", () -> user.get("/api/growth/nothing"));
    assertRejected(405, "method_not_allowed", () -> backend.get(EVENTS_PATH));
    assertRejected(404, "user_not_found", () -> backend.get(userPath));
    assertRejected(404, "user_not_found", () -> backend.send("DELETE", userPath, ""));
    assertRejected(
        404,
        "delivery_not_found",
        () -> backend.post("/api/admin/webhooks/failures/msg_1/retries", ""));
  }

  @Test
  void ignoresAcceptHeader() {
    ApiClient htmlClient = idempotentClient.withHeader("Accept", "text/html");
    assertThat(
            htmlClient
                .post(userPath + "/points", Map.of("amount", 5, "reason", "Gift"))
                .assertOk()
                .getLong("balance"))
        .isEqualTo(5);
    assertThat(htmlClient.get("/api/admin/exports/ledger.csv").assertOk().body()).contains(iamId);
  }

  @ParameterizedTest
  @CsvSource({
    "limit,0",
    "limit,501",
    "limit,-1",
    "limit,1.5",
    "limit,all",
    "cursor,%27%20or%201",
    "cursor,%00",
    "cursor,%E4%B8%AD"
  })
  void validatesPaginationOfEveryList(String field, String value) {
    user.startSession(TASK).assertOk();
    String query = "?" + field + "=" + value;
    for (String listPath : List.of("tasks", "points/entries")) {
      assertInvalidField(field, () -> user.get("/api/growth/" + listPath + query));
    }
    for (String listPath :
        List.of(
            "/api/admin/tasks",
            "/api/admin/evaluators",
            "/api/admin/webhooks/failures",
            userPath + "/progress",
            userPath + "/spans",
            userPath + "/completions",
            userPath + "/ledger")) {
      assertInvalidField(field, () -> backend.get(listPath + query));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "auth0|42",
        "ada@example.com",
        "a+b c",
        "https://id.example.com/u/1?x#y",
        "a;b=c",
        "100%",
        "%41",
        "CORP\\ada",
        "张伟",
        "😀",
        "o'brien\"",
        "<b>",
        "a.csv",
        "a..b",
        "{id}"
      })
  void resolvesUserIdWithSpecialCharactersInPath(String id) {
    String path = "/api/admin/users/" + URLEncoder.encode(id, UTF_8).replace("+", "%20");
    idempotentClient.post(path + "/points", Map.of("amount", 7, "reason", "Gift")).assertOk();
    assertThat(anonymous.asUser(id).getBalance()).isEqualTo(7);
    assertThat(backend.get(path).assertOk().getText("iam_id")).isEqualTo(id);
    backend.send("DELETE", path, "").assertOk();
    assertThat(anonymous.asUser(id).getBalance()).isZero();
  }

  @Test
  void paginatesInMemoryListOnlyIfLimitIsGiven() {
    String dailyCountsPath = "/api/admin/tasks/" + TASK + "/completions-per-day?days=60";
    assertThat(backend.get(dailyCountsPath).assertOk().getNode("items")).hasSize(60);
    ApiResponse lastPage =
        backend.get(
            dailyCountsPath
                + "&limit=50&cursor="
                + backend.get(dailyCountsPath + "&limit=59").getText("next_cursor"));
    assertThat(lastPage.getNode("items").findValuesAsString("date")).containsExactly("2026-11-03");
    assertThat(lastPage.getNode("next_cursor").isNull()).isTrue();
  }

  @Test
  void rejectsErasureWithAmbiguousUri() {
    user.startSession(TASK).assertOk();
    assertInvalidField("domainId", () -> backend.send("DELETE", userPath + "?domainId=shop", ""));
    assertInvalidField(
        "domain_id",
        () -> backend.send("DELETE", userPath + "?domain_id=default&domain_id=shop", ""));
    assertInvalidField("iam_id", () -> backend.send("DELETE", userPath + "a".repeat(255), ""));
    assertRejected(
        404, "user_not_found", () -> backend.send("DELETE", userPath + "?domain_id=shop", ""));
    assertRejected(400, "invalid_request", () -> backend.send("DELETE", userPath + ";x", ""));
    assertRejected(400, "invalid_request", () -> backend.send("DELETE", userPath + "%0A", ""));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/api/admin/users/100%",
        "/api/admin/users/%zz",
        "/api/admin/users/a|b",
        "/api/admin/tasks?cursor=%zz",
        "/api/admin/users/jos%E9",
        "/api/admin/users/josé"
      })
  void rejectsPathThatIsNotPercentEncoded(String path) throws IOException {
    try (RawConnection connection = new RawConnection(anonymous)) {
      ApiResponse response =
          connection
              .send(formatRequestHead("GET " + path, "Authorization: Bearer " + ApiClient.API_KEY))
              .readResponse();
      assertThat(response.assertProblem(400, "invalid_request")).contains("percent-encode");
    }
  }

  private ApiResponse postEvent(String field, String value) {
    Map<String, Object> event =
        new HashMap<>(Map.of("event_id", "1", "name", "quiz.passed", "iam_id", iamId));
    event.put(field, value);
    return backend.post(EVENTS_PATH, event);
  }
}
