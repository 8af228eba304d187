package dev.baton.bootstrap.webhook;

import static org.awaitility.Awaitility.await;

import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Sends the requests of a host application's backend, for one unique user. */
record HostBackend(ApiClient backend, String user) {
  static final String FAILURES_PATH = "/api/admin/webhooks/failures";

  static HostBackend of(ApiClient api) {
    return new HostBackend(api.asBackend(), ApiClient.generateName("user"));
  }

  String getUserPath() {
    return "/api/admin/users/" + user;
  }

  /**
   * Makes {@code grantCount} point adjustments, each of which sends one webhook to each endpoint.
   */
  void grantPoints(int grantCount) {
    for (int i = 0; i < grantCount; i++) {
      backend
          .withHeader("Idempotency-Key", ApiClient.generateName("gift"))
          .post(getUserPath() + "/points", Map.of("amount", 1, "reason", "Gift: 礼物 🎁 \"<b>\""))
          .assertOk();
    }
  }

  List<JsonNode> listFailures() {
    return backend
        .get(FAILURES_PATH + "?limit=500")
        .assertOk()
        .getNode("items")
        .valueStream()
        .filter(failure -> failure.at("/data/iam_id").asString().equals(user))
        .toList();
  }

  List<JsonNode> awaitFailures(int count) {
    return await()
        .atMost(Duration.ofMinutes(1))
        .until(this::listFailures, found -> found.size() == count);
  }

  ApiResponse retryDelivery(JsonNode failure) {
    return backend.post(FAILURES_PATH + "/" + failure.get("id").asString() + "/retries", "");
  }
}
