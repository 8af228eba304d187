package dev.baton.bootstrap.payments;

import dev.baton.bootstrap.support.SharedNodeTestBase;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** Shared helpers for the tests of which user is awarded points, and for what. */
abstract class AwardTestBase extends SharedNodeTestBase {
  final String userPath = "/api/admin/users/" + userId;
  final String eventName = ApiClient.generateName("viewed");

  String defineCountTask(int requiredCount) {
    return anonymous.defineTask(
        "{'evaluator':'count','period':'ONCE','points':5,'event':'%s','need_count':%d}"
            .formatted(eventName, requiredCount));
  }

  void editTask(String task, String field, Object value) {
    ObjectNode definition =
        (ObjectNode) backend.get("/api/admin/tasks/" + task).assertOk().parseJson();
    backend.put("/api/admin/tasks/" + task, definition.putPOJO(field, value)).assertOk();
  }

  ApiResponse reportEvent(String event, String subject) {
    Map<String, Object> body =
        new HashMap<>(
            Map.of("event_id", ApiClient.generateName("id"), "name", event, "iam_id", userId));
    body.put("subject", subject);
    return backend.post("/api/admin/events", body).assertOk();
  }

  ApiResponse getTask(String task) {
    return user.get("/api/growth/tasks/" + task).assertOk();
  }

  static ApiResponse checkIn(ApiClient client, String task) {
    return client.post("/api/growth/tasks/" + task + "/check-ins", "").assertOk();
  }

  ApiClient createClientInZone(String zone) {
    Map<String, Object> claims = ApiClient.createClaims(userId);
    claims.put("zoneinfo", zone);
    return anonymous.withBearerToken(ApiClient.signJwt(claims));
  }

  static String formatProgress(ApiResponse task) {
    return "%s at %d of %d"
        .formatted(
            task.getText("today_status"),
            task.getLong("progress/current"),
            task.getLong("progress/target"));
  }
}
