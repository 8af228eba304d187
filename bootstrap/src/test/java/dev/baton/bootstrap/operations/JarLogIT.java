package dev.baton.bootstrap.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.MACSigner;
import dev.baton.bootstrap.faults.FlakyWebhookReceiver;
import dev.baton.bootstrap.faults.PostgresServer;
import dev.baton.bootstrap.faults.RawHttpRequest;
import dev.baton.bootstrap.support.Jar;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/**
 * Checks the complete log, from startup to SIGTERM, of a jar that has responded with each HTTP
 * status.
 */
class JarLogIT {
  private static final String HEARTBEAT_PATH = "/api/growth/sessions/-/heartbeat";

  private final Set<Integer> statuses = new TreeSet<>();

  @Test
  void logsNoTokenKeySecretOrPasswordForAnyStatus() throws Exception {
    try (PostgresServer cluster = new PostgresServer();
        FlakyWebhookReceiver receiver = new FlakyWebhookReceiver(1);
        Jar jar =
            Jar.start(
                cluster.getDatabase(),
                receiver.buildArguments(
                    "--baton.limits.burst=30", "--baton.limits.per-second=1"))) {
      String signingKey =
          cluster.runProgram("psql", "-Atc", "select secret from shared_secret").strip();
      ApiClient backend = jar.api().asBackend();
      ApiClient ada = jar.api().asUser("ada");
      String task =
          backend.defineTask(
              "{'evaluator':'dwell','period':'ONCE','points':1,'need_seconds':9999,'cases':['case-1']}");
      String token = recordStatus(ada.startSession(task)).getText("session_id");
      String pathWithToken = "/api/growth/sessions/" + token + "/heartbeat";
      ApiClient idempotentBackend = backend.withHeader("Idempotency-Key", "1");

      recordStatus(
          idempotentBackend.post(
              "/api/admin/users/ada/points", Map.of("amount", 1, "reason", "A gift")));
      recordStatus(ada.post(pathWithToken, "{\"session_id\":" + token));
      recordStatus(ada.post(pathWithToken, Map.of("session_id", token + "x")));
      recordStatus(ada.get("/api/admin/tasks?access_token=" + token));
      recordStatus(backend.get("/api/growth/tasks"));
      recordStatus(ada.get("/" + token));
      recordStatus(ada.get("/api/growth//sessions/" + token + ";/heartbeat"));
      recordStatus(ada.get(pathWithToken));
      recordStatus(ada.post("/api/growth/tasks/" + task + "/check-ins", ""));
      recordStatus(
          ada.post(HEARTBEAT_PATH, Map.of("session_id", createExpiredToken(token, signingKey))));
      recordStatus(ada.post(pathWithToken, token.repeat(200)));
      recordStatus(ada.post(pathWithToken + token.repeat(20), ""));
      recordStatus(
          ada.post("/api/growth/tasks/" + task + "/sessions", Map.of("case_id", "another")));
      RawHttpRequest.send(ada, "POST", pathWithToken + "%zz", Map.of()).close();
      RawHttpRequest.send(ada, "POST", "/" + token + "%zz", Map.of()).close();
      RawHttpRequest.send(ada, "POST", pathWithToken + " broken", Map.of()).close();
      RawHttpRequest.send(ada, "POST", pathWithToken, Map.of("save", true)).close();
      ApiClient rateLimitedUser = jar.api().asUser("eager");
      await()
          .pollInterval(Duration.ofMillis(1))
          .atMost(Duration.ofMinutes(1))
          .until(() -> recordStatus(rateLimitedUser.get("/api/growth/points")).status() == 429);

      cluster.runProgram("psql", "-c", "alter table standings rename to gone");
      recordStatus(ada.post(pathWithToken, Map.of("save", true)));
      recordStatus(ada.get("/api/growth/tasks?session_id=" + token));
      cluster.stop();
      recordStatus(ada.post(pathWithToken, Map.of("save", true)));
      recordStatus(ada.startSession(task));
      jar.process().destroy();
      jar.process().onExit().join();

      assertThat(statuses)
          .containsExactly(200, 400, 401, 404, 405, 409, 410, 413, 422, 429, 500, 503);
      assertThat(jar.readOutput())
          .contains(
              "A request failed",
              "\"standings\" does not exist",
              "The database is unavailable",
              "Graceful shutdown complete")
          // Every JWT starts with "eyJ".
          .doesNotContain(
              "eyJ",
              ApiClient.API_KEY,
              ApiClient.IDENTITY_SECRET,
              FlakyWebhookReceiver.SECRET,
              signingKey,
              cluster.getPassword());
    }
  }

  private ApiResponse recordStatus(ApiResponse reply) {
    statuses.add(reply.status());
    return reply;
  }

  /** Returns a copy of {@code token} whose last heartbeat was one day ago. */
  private static String createExpiredToken(String token, String key) throws Exception {
    JWSObject original = JWSObject.parse(token);
    Map<String, Object> claims = original.getPayload().toJSONObject();
    claims.put("last_beat_at", Instant.now().minus(Duration.ofDays(1)).toEpochMilli());
    JWSObject expired = new JWSObject(original.getHeader(), new Payload(claims));
    expired.sign(new MACSigner(key));
    return expired.serialize();
  }
}
