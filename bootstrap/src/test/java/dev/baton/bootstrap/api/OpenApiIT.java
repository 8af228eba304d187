package dev.baton.bootstrap.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.baton.bootstrap.api.OpenApi.Operation;
import dev.baton.bootstrap.support.Node;
import dev.baton.bootstrap.webhook.WebhookReceiver;
import dev.baton.domain.TestClock;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.in.http.Json;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import dev.baton.web.support.Routes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class OpenApiIT {
  /**
   * The routes that no router function serves. Like all the others, they must answer in the tour.
   */
  private static final List<String> NON_ROUTER_ROUTES =
      List.of(
          "POST /api/growth/sessions/{session_id}/heartbeat",
          "GET /actuator/health",
          "GET /actuator/prometheus");

  private static final TestClock clock = new TestClock();
  private static final WebhookReceiver failingReceiver = new WebhookReceiver().respondWith(500);
  private static final Node node =
      Node.start(
          TestDatabase.createH2(),
          clock,
          WebhookReceiver.buildArguments(
              List.of(failingReceiver), "--baton.tasks-file=classpath:demo/tasks.yaml"));
  private static final OpenApi document =
      new OpenApi(node.api().get("/openapi.yaml").assertOk().body());

  private final String userId = ApiClient.generateName("user");
  private final Map<String, String> pathVariables =
      new HashMap<>(
          Map.of(
              "key",
              "case-view-daily",
              "iam_id",
              userId,
              "session_id",
              "-",
              "id",
              "msg_0",
              "entry",
              "1",
              "domain_id",
              "nobody",
              "jti",
              "unknown"));
  private final Set<Operation> calledOperations = new HashSet<>();

  @AfterAll
  static void stopServers() {
    node.close();
    failingReceiver.close();
  }

  @Test
  void documentsExactlyTheRegisteredRoutes() {
    List<String> routes = new ArrayList<>(NON_ROUTER_ROUTES);
    Stream.of("userRoutes", "adminRoutes")
        .flatMap(beanName -> Routes.listRoutes(node.context(), beanName).stream())
        .forEach(route -> routes.add(route.method() + " " + route.path()));
    assertThat(document.getOperations())
        .extracting(Operation::route)
        .containsExactlyInAnyOrderElementsOf(routes);
  }

  @Test
  void examplesMatchSchemas() {
    document.checkReferences();
    assertThat(document.checkExamples()).isGreaterThan(40);
  }

  @Test
  void responsesMatchDocument() {
    ApiResponse heartbeat = callOperation("startSession").assertOk();
    for (long gap : List.of(15_000L, 16_000L, 15_000L, 1000L)) {
      clock.advance(gap);
      heartbeat =
          callOperation("beat", Map.of("session_id", heartbeat.getText("session_id"))).assertOk();
    }
    assertThat(heartbeat.getText("outcome")).isEqualTo("already_done");
    ApiResponse clip =
        selectTask("clip-watch")
            .callOperation(
                "startSession",
                Map.of("case_id", "relay-clip", "readings", Map.of("position_ms", 0)));
    clock.advance(1000);
    callOperation(
            "beat",
            Map.of(
                "session_id",
                clip.getText("session_id"),
                "save",
                true,
                "readings",
                Map.of("position_ms", 1000)))
        .assertOk();
    selectTask("check-in-daily").callOperation("checkIn").assertOk();
    selectTask("lesson-1").callOperation("define").assertOk();
    Stream.of("reportEvent", "adjustPoints", "waive", "createQrCode")
        .forEach(id -> callOperation(id).assertOk());

    failingReceiver
        .awaitRequestsFor(userId, 9)
        .forEach(webhook -> document.checkWebhook(webhook.json()));
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> !callOperation("listFailures").getNode("items").isEmpty());
    pathVariables.put("id", callOperation("listFailures").getText("items/0/id"));
    callOperation("sendAgain").assertOk();
    callOperation("dismiss").assertOk();
    Stream.of("revoke", "importCompletions").forEach(id -> callOperation(id).assertOk());
    failingReceiver
        .awaitRequestsFor(userId, 11)
        .forEach(webhook -> document.checkWebhook(webhook.json()));
    document.getOperations().stream()
        .filter(operation -> operation.method().equals("GET"))
        .forEach(operation -> callOperation(operation.id()).assertOk());
    callOperation("defineAll").assertOk();
    assertThat(selectTask("lesson-3").callOperation("deleteDefinition").status()).isEqualTo(204);
    Stream.of("reverseEntry", "eraseUser", "eraseDomain")
        .forEach(id -> callOperation(id).assertOk());

    assertThat(calledOperations).containsExactlyInAnyOrderElementsOf(document.getOperations());
  }

  @Test
  void problemsAreDocumentedPerOperation() {
    callOperation("startSession", "{}").assertProblem(400, "invalid_request");
    callOperation("reportEvent", " ".repeat(70_000)).assertProblem(413, "too_large");
    callOperation("beat").assertProblem(401, "session_invalid");
    callOperation("getUser").assertProblem(404, "user_not_found");
    callOperation("sendAgain").assertProblem(404, "delivery_not_found");
    callOperation("checkIn").assertProblem(409, "wrong_evaluator");
    callOperation("define").assertProblem(409, "task_managed_by_file");
    callOperation("adjustPoints", Map.of("amount", -1, "reason", "Shop"))
        .assertProblem(409, "insufficient_points");
    callOperation("adjustPoints").assertOk();
    callOperation("reverseEntry").assertOk();
    pathVariables.put("entry", "2");
    callOperation("reverseEntry").assertProblem(409, "entry_is_a_reversal");
    pathVariables.put("entry", "3");
    callOperation("reverseEntry").assertProblem(404, "entry_not_found");
    callOperation("adjustPoints", Map.of("amount", 1, "reason", "Gift"))
        .assertProblem(422, "idempotency_key_reused");
    selectTask("clip-watch").callOperation("startSession").assertProblem(422, "case_not_allowed");
    selectTask("unknown").callOperation("getTask").assertProblem(404, "task_not_found");
    selectTask(
            node.api()
                .defineTask("{'evaluator':'checkin','period':'ONCE','points':1,'enabled':false}"))
        .callOperation("checkIn")
        .assertProblem(409, "task_not_open");

    Map<String, Object> save =
        Map.of(
            "session_id",
            selectTask("case-view-daily").callOperation("startSession").getText("session_id"),
            "save",
            true);
    clock.advance(1000);
    ApiClient user = node.api().asUser(userId);
    await()
        .pollInterval(Duration.ZERO)
        .atMost(Duration.ofMinutes(1))
        .until(() -> user.get("/api/growth/points").status() == 429);
    callOperation("beat", save).assertProblem(429, "rate_limited");
    clock.advance(Duration.ofHours(1));
    callOperation("beat", save).assertProblem(410, "session_expired");
  }

  @Test
  void editsAndTheirEffectsAreDocumented() {
    String event = ApiClient.generateName("passed");
    String quiz =
        node.api()
            .defineTask(
                "{'evaluator':'count','period':'ONCE','points':0,'event':'%s','need_count':1}"
                    .formatted(event));
    String course =
        node.api()
            .defineTask(
                "{'evaluator':'all','period':'ONCE','points':0,'of':['%s']}".formatted(quiz));
    Map<String, String> report = Map.of("event_id", "run-1", "name", event, "iam_id", userId);

    assertThat(
            callOperation("reportEvent", report).assertOk().parseJson().findValues("waived_count"))
        .hasSize(1);
    assertThat(callOperation("reportEvent", report).assertOk().getText("skipped/0/reason"))
        .isEqualTo("already_counted");
    failingReceiver
        .awaitRequestsFor(userId, 2)
        .forEach(webhook -> document.checkWebhook(webhook.json()));
    assertThat(selectTask(course).callOperation("listTaskProgress").assertOk().getNode("items"))
        .hasSize(1);
    assertThat(callOperation("listReevaluations").assertOk().getNode("items")).isNotEmpty();

    ObjectNode definition =
        (ObjectNode) selectTask(quiz).callOperation("getDefinition").assertOk().parseJson();
    callOperation("define", definition.put("enabled", false)).assertProblem(409, "task_in_use");
    callOperation("deleteDefinition").assertProblem(409, "task_in_use");
    callOperation("defineAll", Map.of("tasks", List.of(definition, Map.of())))
        .assertProblem(400, "invalid_tasks");
    callOperation(
            "defineAll", Map.of("tasks", List.of(definition.put("enabled", true).put("points", 1))))
        .assertOk();
    callOperation("listActions").assertOk();

    selectTask(ApiClient.generateName("intro"));
    for (String domain : List.of("acme", "globex")) {
      callOperation(
              "define",
              Map.of(
                  "evaluator",
                  "checkin",
                  "period",
                  "ONCE",
                  "points",
                  1,
                  "domains",
                  List.of(domain)))
          .assertOk();
    }
    Stream.of("getDefinition", "deleteDefinition", "listTaskProgress")
        .forEach(id -> callOperation(id).assertProblem(409, "task_key_ambiguous"));
  }

  @Test
  void securedOperationsRequireCredentials() {
    for (Operation operation : document.getOperations()) {
      if (!operation.json().path("security").toString().equals("[]")) {
        ApiResponse reply = node.api().send(operation.method(), expandPath(operation), "");
        reply.assertProblem(401, "unauthenticated");
        document.checkReply(operation, reply);
      }
    }
  }

  @Test
  void adminRoutesRejectUndocumentedQueryParameters() {
    Set<String> parameterNames = new HashSet<>(Set.of("domain"));
    document
        .getOperations()
        .forEach(operation -> parameterNames.addAll(document.getQueryParameterNames(operation)));
    for (Operation operation : document.getOperations()) {
      for (String parameter : parameterNames) {
        if (operation.path().startsWith("/api/admin/")
            && !document.getQueryParameterNames(operation).contains(parameter)) {
          ApiResponse reply =
              node.api()
                  .asBackend()
                  .send(operation.method(), expandPath(operation) + "?" + parameter + "=1", "");
          assertThat(reply.parseJson().path("field").asString(""))
              .as("%s with %s", operation.route(), parameter)
              .isEqualTo(parameter);
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'\"unit\"', '\"extra\":1,\"unit\"'",
    "'\"open\"', '\"extra\":1,\"open\"'",
    "'\"open\":true,', ''",
    "'\"open\":true', '\"open\":1'"
  })
  void detectsExtraMissingOrMistypedField(String from, String to) {
    ApiResponse actual = callOperation("listTasks");
    ApiResponse modified = new ApiResponse(200, actual.headers(), actual.body().replace(from, to));
    assertThatThrownBy(() -> document.checkReply(getOperation("listTasks"), modified))
        .isInstanceOf(AssertionError.class);
  }

  @Test
  void backendGuideMatchesProblemCodesAndPayloads() throws IOException {
    String page = Files.readString(Path.of("..", "docs", "backend.md"));
    assertThat(findMatches("\\| \\d{3} \\| `\\w+`", page))
        .containsExactlyInAnyOrderElementsOf(
            document.getProblemExamples().stream()
                .map(problem ->
                    "| " + problem.get("status") + " | `" + problem.get("code").asString() + "`")
                .distinct()
                .toList());
    assertThat(findMatches("\\{\"type\": \"\\w+\\.\\w+\"[^`]+", page))
        .hasSize(2)
        .allSatisfy(payload -> document.checkWebhook(Json.MAPPER.readTree(payload)));
  }

  private OpenApiIT selectTask(String task) {
    pathVariables.put("key", task);
    return this;
  }

  /** Calls with the document's own example of a body. */
  private ApiResponse callOperation(String id) {
    JsonNode example = getOperation(id).json().at("/requestBody/content/application~1json/example");
    return callOperation(
        id, example.isMissingNode() ? "" : example.toString().replace("visitor", userId));
  }

  /** Calls with the credential that the document names, and checks the reply against it. */
  private ApiResponse callOperation(String id, Object body) {
    Operation operation = getOperation(id);
    JsonNode security = operation.json().path("security");
    ApiClient caller =
        security.isMissingNode()
            ? node.api().asBackend()
            : security.isEmpty() ? node.api() : node.api().asUser(userId);
    ApiResponse reply =
        caller
            .withHeader("Idempotency-Key", "gift-1")
            .send(
                operation.method(),
                expandPath(operation)
                    + OpenApi.toQueryString(document.getRequiredQueryParameters(operation)),
                body);
    document.checkReply(operation, reply);
    calledOperations.add(operation);
    return reply;
  }

  private String expandPath(Operation operation) {
    return Pattern.compile("\\{(\\w+)}")
        .matcher(operation.path())
        .replaceAll(part -> pathVariables.get(part.group(1)));
  }

  private static Operation getOperation(String id) {
    return document.getOperations().stream()
        .filter(operation -> operation.id().equals(id))
        .findFirst()
        .orElseThrow();
  }

  private static List<String> findMatches(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(MatchResult::group).toList();
  }
}
