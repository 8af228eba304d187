package dev.baton.web.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HttpSemanticsTest extends AbstractInvalidInputTest {
  @Test
  void sendsWwwAuthenticateWithEvery401() {
    assertThat(
            List.of(
                anonymous.get("/api/growth/tasks"),
                anonymous.post(HEARTBEAT_PATH, Map.of("session_id", "made-up"))))
        .allSatisfy(
            response -> assertThat(response.findHeader("www-authenticate")).hasValue("Bearer"));
  }

  @Test
  void sendsAllowHeaderForUnsupportedMethod() {
    assertThat(anonymous.get(HEARTBEAT_PATH).findHeader("allow")).hasValue("POST");
    assertThat(backend.post("/api/admin/tasks/any", "").findHeader("allow"))
        .hasValue("DELETE, GET, PUT");
    assertThat(user.post("/api/growth/points", "").findHeader("allow")).hasValue("GET");
    assertThat(user.send("HEAD", START_PATH, "").findHeader("allow")).hasValue("POST");
  }

  @Test
  void handlesHeadAsGetWithoutBody() {
    String length = "" + user.get("/api/growth/points").body().length();
    assertThat(user.send("HEAD", "/api/growth/points", "").assertOk().findHeader("content-length"))
        .hasValue(length);
  }

  @Test
  void resolvesPathVariablesForHead() {
    assertThat(user.send("HEAD", "/api/growth/tasks/check-in-daily", "").status()).isEqualTo(200);
    assertThat(user.send("HEAD", "/api/growth/tasks/missing", "").status()).isEqualTo(404);
  }

  @Test
  void listsMethodsOfAdminRouteForOptions() {
    assertThat(backend.send("OPTIONS", "/api/admin/tasks/any", "").assertOk().findHeader("allow"))
        .hasValue("GET,PUT,DELETE,HEAD,OPTIONS");
    assertThat(user.send("OPTIONS", "/api/growth/points", "").status()).isEqualTo(405);
  }

  @Test
  void rejectsInvalidCursorOfAnyLength() {
    for (int length = 1; length <= 48; length++) {
      String query = "?cursor=" + "z".repeat(length);
      assertRejected(400, "invalid_request", () -> user.get("/api/growth/tasks" + query));
      assertRejected(400, "invalid_request", () -> backend.get("/api/admin/tasks" + query));
    }
  }

  @Test
  void treatsQuotedAndUnquotedIdempotencyKeysAsEqual() {
    for (String key : List.of("order-1", "\"order-1\"", "a\"b", "\"a\\\"b\"")) {
      backend
          .withHeader("Idempotency-Key", key)
          .post("/api/admin/users/" + iamId + "/points", Map.of("amount", 5, "reason", "Gift"))
          .assertOk();
    }

    assertThat(user.getBalance()).isEqualTo(10);
  }
}
