package dev.baton.bootstrap.benchmark.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.web.support.ApiClient;
import io.jsonwebtoken.JwtParser;
import io.jsonwebtoken.security.Keys;
import java.sql.SQLException;
import java.util.Map;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.http.codec.autoconfigure.CodecsAutoConfiguration;
import org.springframework.boot.jackson.autoconfigure.JacksonAutoConfiguration;
import org.springframework.boot.reactor.netty.autoconfigure.NettyReactiveWebServerAutoConfiguration;
import org.springframework.boot.webflux.autoconfigure.HttpHandlerAutoConfiguration;
import org.springframework.boot.webflux.autoconfigure.WebFluxAutoConfiguration;
import org.springframework.context.annotation.Profile;
import org.springframework.core.env.Environment;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

/**
 * A minimal server that awards points durably: it verifies the user's JWT, accumulates time in a
 * session store, and writes an award. Its tasks are hard-coded. It stores no spans, zones, counts
 * or outbox, and has no filter, metrics, CORS or limits.
 */
@RestController
@Profile("peer")
@ImportAutoConfiguration({
  NettyReactiveWebServerAutoConfiguration.class,
  HttpHandlerAutoConfiguration.class,
  WebFluxAutoConfiguration.class,
  JacksonAutoConfiguration.class,
  CodecsAutoConfiguration.class
})
public class TaskPeer {
  public static final long REQUIRED_MS = 2000;

  private final JwtParser userTokenParser =
      JwtStore.createParserBuilder(Keys.hmacShaKeyFor(ApiClient.IDENTITY_SECRET.getBytes(UTF_8)))
          .requireAudience("baton")
          .build();
  private final Peer.SessionStore store;
  private final JdbcLedger ledger;

  record TaskView(
      String taskKey, String title, long pointsHint, String todayStatus, long completedAt) {}

  TaskPeer(Environment environment) throws SQLException {
    store = Peer.SessionStore.from(environment.getRequiredProperty("store"));
    ledger = new JdbcLedger(environment.getRequiredProperty("ledger"));
  }

  public static void main(String[] arguments) {
    Peer.run(TaskPeer.class, arguments);
  }

  @GetMapping("/api/growth/tasks/{task}")
  Mono<TaskView> getTask(@RequestHeader String authorization, @PathVariable String task) {
    return ledger
        .findCompletedAt(parseUserId(authorization), task)
        .map(completedAt ->
            new TaskView(task, "Read a case", 10, toStatus(completedAt), completedAt));
  }

  @PostMapping("/api/growth/tasks/{task}/sessions")
  Mono<Map<String, String>> startSession(
      @RequestHeader String authorization,
      @PathVariable String task,
      @RequestBody Peer.Request request) {
    String user = parseUserId(authorization);
    return ledger
        .findCompletedAt(user, task)
        .flatMap(completedAt ->
            store
                .startSession(user, task, request.caseId(), System.currentTimeMillis())
                .map(id -> Map.of("session_id", id, "today_status", toStatus(completedAt))));
  }

  @PostMapping("/api/growth/sessions/-/heartbeat")
  Mono<Peer.Response> processHeartbeat(@RequestBody Peer.Request request) {
    long now = System.currentTimeMillis();
    return store
        .processHeartbeat(request.sessionId(), now)
        .flatMap(credit ->
            credit.accumulatedMs() < REQUIRED_MS
                ? Mono.just(Peer.Response.of(credit, now, "credited"))
                : ledger
                    .awardPoints(credit.user(), credit.task(), now)
                    .map(awarded ->
                        Peer.Response.of(credit, now, awarded ? "completed" : "already_done")));
  }

  private String parseUserId(String authorization) {
    return userTokenParser
        .parseSignedClaims(authorization.substring("Bearer ".length()))
        .getPayload()
        .getSubject();
  }

  private static String toStatus(long completedAt) {
    return completedAt == 0 ? "todo" : "done";
  }
}
