package dev.baton.bootstrap.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.baton.bootstrap.api.OpenApi.Operation;
import dev.baton.bootstrap.support.Node;
import dev.baton.bootstrap.webhook.WebhookReceiver;
import dev.baton.domain.TestClock;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Walks every route of the OpenAPI document with every kind of key. All that belongs to the other
 * customer has "globex" in it, but for its user Sam, who is asked for by name.
 */
class AccessIT {
  private static final List<String> SCOPES = List.of("metrics", "read", "write", "admin");
  private static final List<String> TENANT_BOUND_KEYS =
      List.of("acme-read", "acme-write", "acme-admin");

  private static final WebhookReceiver globalReceiver = new WebhookReceiver().respondWith(500);
  private static final WebhookReceiver acmeReceiver = new WebhookReceiver().respondWith(500);
  private static final WebhookReceiver globexReceiver = new WebhookReceiver().respondWith(500);
  private static final Node node =
      Node.start(TestDatabase.createH2(), new TestClock(), buildArguments());
  private static final ApiClient operator = node.api().asBackend();
  private static final OpenApi document =
      new OpenApi(node.api().get("/openapi.yaml").assertOk().body());

  @BeforeAll
  static void seedData() {
    defineTask("globex-briefing", ",'domains':['globex']");
    defineTask("globex-elective", ",'domains':['globex']");
    defineTask("shared", ",'domains':['acme','globex']");
    defineTask("common", "");
    // The example then has the same result each time that it is sent.
    routes()
        .map(Named::getPayload)
        .filter(route -> route.id().equals("defineAll"))
        .forEach(route ->
            sendExampleRequest("acme-admin", route, Map.of("key", "", "iam_id", ""), "")
                .assertOk());
    operator
        .put(
            "/api/admin/tasks/globex-course",
            Map.of(
                "evaluator",
                "all",
                "period",
                "ONCE",
                "points",
                0,
                "of",
                List.of("globex-elective"),
                "domains",
                List.of("globex")))
        .assertOk();
    for (String user :
        List.of("sam?domain_id=globex", "globex-user?domain_id=globex", "ada?domain_id=acme")) {
      for (String task :
          user.contains("acme")
              ? List.of("shared")
              : List.of("globex-briefing", "shared", "common")) {
        operator
            .post(
                "/api/admin/users/" + user.replace("?", "/waivers?"),
                Map.of("task_key", task, "reason", user))
            .assertOk();
      }
    }
    // Seven waivers, of two notices each, to two endpoints each.
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> operator.get("/api/admin/webhooks/failures").getNode("items").size() == 28);
    // A running job would change the replies that the tests compare.
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() ->
            !operator.get("/api/admin/reevaluations").assertOk().body().contains("\"running\""));
  }

  @AfterAll
  static void stopServers() {
    node.close();
    Stream.of(globalReceiver, acmeReceiver, globexReceiver).forEach(WebhookReceiver::close);
  }

  static Stream<Named<Operation>> routes() {
    return document.getOperations().stream()
        .filter(operation -> !operation.json().has("security"))
        .map(operation -> Named.of(operation.route(), operation));
  }

  @ParameterizedTest
  @MethodSource("routes")
  void forbidsExactlyOperationsOutsideKeyScope(Operation route) {
    int requiredScope = SCOPES.indexOf(route.json().path("x-scope").asString(""));
    int minimumScope = !route.method().equals("GET") ? 2 : route.path().startsWith("/api/") ? 1 : 0;
    assertThat(requiredScope).as("x-scope").isGreaterThanOrEqualTo(minimumScope);

    for (String key : Stream.concat(SCOPES.stream(), TENANT_BOUND_KEYS.stream()).toList()) {
      // No route takes this body, so one that is allowed changes nothing.
      ApiResponse reply =
          sendRequest(key, route, Map.of("key", "new", "domain_id", "acme"), "", "{\"unknown\":1}");
      boolean allowed =
          SCOPES.indexOf(key.replace("acme-", "")) >= requiredScope
              && !(requiredScope == 0 && TENANT_BOUND_KEYS.contains(key));
      assertThat(reply.status())
          .as("%s: %s", key, reply.body())
          .isIn(allowed ? List.of(200, 400, 404) : List.of(403));
      document.checkReply(route, reply);
    }
  }

  @ParameterizedTest
  @MethodSource("routes")
  void tenantBoundKeyCannotReadOrModifyOtherTenant(Operation route) {
    String before = readGlobexData();
    String delivery =
        operator.get("/api/admin/webhooks/failures?domain_id=globex").getText("items/0/id");
    for (String key : TENANT_BOUND_KEYS) {
      for (String task :
          route.id().equals("define")
              ? List.of("shared", "common")
              : List.of("globex-briefing", "shared", "common")) {
        Map<String, String> existingIds =
            Map.of("key", task, "iam_id", "sam", "domain_id", "globex", "id", delivery);
        Map<String, String> unknownIds =
            Map.of(
                "key",
                task.replace("globex", "initech"),
                "iam_id",
                "max",
                "domain_id",
                "initech",
                "id",
                "msg_0");
        for (String parameter : List.of("", "domain_id", "task_key", "iam_id")) {
          if (parameter.isEmpty() || document.getQueryParameterNames(route).contains(parameter)) {
            ApiResponse reply = sendExampleRequest(key, route, existingIds, parameter);
            assertThat(reply.body())
                .doesNotContain(
                    "globex",
                    ":" + globexReceiver.getPort() + "#",
                    ":" + globalReceiver.getPort() + "#");
            if (route.id().equals("define") || parameter.equals("domain_id")) {
              reply.assertProblem(403, "forbidden");
            } else {
              assertThat(normalizeReply(reply))
                  .isEqualTo(normalizeReply(sendExampleRequest(key, route, unknownIds, parameter)));
            }
          }
        }
      }
    }
    assertThat(readGlobexData()).isEqualTo(before);
  }

  @Test
  void definingAKeyOfAnotherTenantNeitherRevealsNorChangesItsTask() {
    defineTask("taken", ",'domains':['globex']");
    String before = readGlobexData();
    ApiClient acme =
        node.api().withBearerToken(getSecret("acme-admin")).withHeader("If-None-Match", "*");

    assertThat(
            Stream.of("taken", "free")
                .map(key ->
                    acme.put(
                            "/api/admin/tasks/" + key,
                            Map.of("evaluator", "checkin", "period", "DAILY", "points", 1))
                        .assertOk()
                        .body()
                        .replace(key, "")
                        .replaceAll("\"etag\":.*", ""))
                .distinct())
        .hasSize(1);
    assertThat(readGlobexData()).isEqualTo(before);
  }

  @Test
  void boundKeyAndEndpointAccessOwnTenant() {
    ApiClient acme = node.api().withBearerToken(getSecret("acme-admin"));

    assertThat(acme.get("/api/admin/key").body())
        .isEqualTo("{\"name\":\"acme-admin\",\"scope\":\"admin\",\"domain_id\":\"acme\"}");
    assertThat(acme.get("/api/admin/users/ada").assertOk().getLong("balance")).isEqualTo(3);
    assertThat(
            acme.get("/api/admin/tasks/shared/completions-per-day?days=1")
                .getLong("items/0/completions"))
        .isEqualTo(
            operator
                    .get("/api/admin/tasks/shared/completions-per-day?days=1")
                    .getLong("items/0/completions")
                - 2);
    assertThat(acme.get("/api/admin/webhooks/failures?limit=500").body()).contains("\"ada\"");
    assertThat(acmeReceiver.getRequestsFor("ada")).hasSize(2);
    assertThat(acmeReceiver.getRequestsFor("globex-user")).isEmpty();
  }

  @Test
  void aBoundKeyListsNoJobOfAnotherDomain() {
    assertThat(operator.get("/api/admin/reevaluations?domain_id=globex").assertOk().body())
        .contains("globex-course");
    assertThat(
            node.api()
                .withBearerToken(getSecret("acme-read"))
                .get("/api/admin/reevaluations")
                .assertOk()
                .body())
        .doesNotContain("globex", "shared", "common");
  }

  @Test
  void cursorIsOpaqueAndCannotBeForged() {
    String cursor = operator.get("/api/admin/actions?limit=1").getText("next_cursor");

    assertThat(cursor + new String(Base64.getUrlDecoder().decode(cursor), UTF_8))
        .doesNotContain("" + TestClock.START.toEpochMilli());
    operator.get("/api/admin/actions?cursor=" + cursor).assertOk();
    operator
        .get("/api/admin/actions?cursor=" + TestClock.START.toEpochMilli() + "_1")
        .assertProblem(400, "invalid_request");
  }

  @Test
  void rejectsRetryToEndpointOfOtherTenant() {
    String delivery =
        operator.get("/api/admin/webhooks/failures?domain_id=globex").getText("items/0/id");
    String endpoint =
        node.api()
            .withBearerToken(getSecret("acme-read"))
            .get("/api/admin/webhooks/endpoints")
            .getText("items/0/name");

    operator
        .post("/api/admin/webhooks/failures/" + delivery + "/retries", Map.of("endpoint", endpoint))
        .assertProblem(400, "invalid_request");
  }

  /** With the document's example of a body, about the things that are {@code named}. */
  private static ApiResponse sendExampleRequest(
      String key, Operation route, Map<String, String> ids, String parameter) {
    Map<String, String> queryParameters = new HashMap<>(document.getRequiredQueryParameters(route));
    queryParameters.computeIfPresent("task_key", (name, example) -> ids.get("key"));
    if (!parameter.isEmpty()) {
      queryParameters.put(parameter, ids.get(parameter.replace("task_", "")));
    }
    String query = OpenApi.toQueryString(queryParameters);
    String body = route.json().at("/requestBody/content/application~1json/example").toString();
    return sendRequest(
        key,
        route,
        ids,
        query,
        body.replace("visitor", ids.get("iam_id")).replace("clip-watch", ids.get("key")));
  }

  private static ApiResponse sendRequest(
      String key, Operation route, Map<String, String> pathVariables, String query, String body) {
    String path =
        Pattern.compile("\\{(\\w+)}")
            .matcher(route.path())
            .replaceAll(part -> pathVariables.getOrDefault(part.group(1), "1"));
    return node.api()
        .withBearerToken(getSecret(key))
        .withHeader("Idempotency-Key", "once")
        .send(route.method(), path + query, body);
  }

  /** Less what differs between any two users. */
  private static String normalizeReply(ApiResponse reply) {
    return reply.status()
        + reply
            .body()
            .replaceAll("\"(sam|max|eyJ[^\"]+)\"|\"(next_cursor|request_id)\":\"[^\"]+", "");
  }

  private static String readGlobexData() {
    return document.getOperations().stream()
        .filter(operation -> document.getRequiredQueryParameters(operation).isEmpty())
        .filter(operation ->
            operation.method().equals("GET")
                && document.getQueryParameterNames(operation).contains("domain_id"))
        .map(operation ->
            operator
                .get(
                    operation.path().replace("{key}", "shared").replace("{iam_id}", "sam")
                        + "?domain_id=globex")
                .assertOk())
        .map(AccessIT::normalizeReply)
        .collect(joining("\n"));
  }

  private static void defineTask(String key, String extra) {
    operator
        .put(
            "/api/admin/tasks/" + key,
            "{'evaluator':'checkin','period':'ONCE','points':3%s}"
                .formatted(extra)
                .replace('\'', '"'))
        .assertOk();
  }

  private static String getSecret(String key) {
    return "a-key-for-tests-only-0123456789-" + key;
  }

  private static String[] buildArguments() {
    List<String> extra =
        new ArrayList<>(
            List.of("--baton.webhooks[1].domain-id=acme", "--baton.webhooks[2].domain-id=globex"));
    List<String> keys = Stream.concat(SCOPES.stream(), TENANT_BOUND_KEYS.stream()).toList();
    for (String key : keys) {
      String setting = "--baton.keys[" + keys.indexOf(key) + "].";
      extra.addAll(
          List.of(
              setting + "name=" + key,
              setting + "secret=" + getSecret(key),
              setting + "scope=" + key.replace("acme-", "")));
      if (TENANT_BOUND_KEYS.contains(key)) {
        extra.add(setting + "domain-id=acme");
      }
    }
    return WebhookReceiver.buildArguments(
        List.of(globalReceiver, acmeReceiver, globexReceiver), extra.toArray(String[]::new));
  }
}
