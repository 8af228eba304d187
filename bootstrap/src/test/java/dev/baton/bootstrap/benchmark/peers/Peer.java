package dev.baton.bootstrap.benchmark.peers;

import dev.baton.domain.evaluator.Progress;
import dev.baton.web.support.ApiClient;
import java.util.Map;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.http.codec.autoconfigure.CodecsAutoConfiguration;
import org.springframework.boot.jackson.autoconfigure.JacksonAutoConfiguration;
import org.springframework.boot.reactor.netty.autoconfigure.NettyReactiveWebServerAutoConfiguration;
import org.springframework.boot.webflux.autoconfigure.HttpHandlerAutoConfiguration;
import org.springframework.boot.webflux.autoconfigure.WebFluxAutoConfiguration;
import org.springframework.context.annotation.Profile;
import org.springframework.core.env.Environment;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

/**
 * A conventional heartbeat implementation: an annotated WebFlux controller over a session store. To
 * favour it in the comparison, it has no Security filter, per-request observation, CORS or limits.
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
public class Peer {
  static final long MAX_GAP_MS = 600_000;

  private final SessionStore store;

  /** Stores session state between heartbeats. */
  interface SessionStore {
    Mono<String> startSession(String user, String task, String caseId, long now);

    Mono<Credit> processHeartbeat(String sessionId, long now);

    static SessionStore from(String address) {
      return address.startsWith("redis:")
          ? new RedisStore(address)
          : address.startsWith("r2dbc:") ? new PostgresStore(address) : new JwtStore();
    }
  }

  record Credit(String sessionId, String user, String task, long accumulatedMs, long creditedMs) {}

  record Request(String sessionId, String caseId) {}

  record Response(
      String sessionId,
      long serverTime,
      long accumulatedMs,
      long creditedMs,
      String outcome,
      Progress progress,
      String todayStatus,
      Long completedAt,
      long nextBeatInMs) {
    static Response of(Credit credit, long now, String outcome) {
      return new Response(
          credit.sessionId,
          now,
          credit.accumulatedMs,
          credit.creditedMs,
          outcome,
          new Progress(credit.accumulatedMs, 86_400_000, "ms"),
          "todo",
          null,
          MAX_GAP_MS / 3);
    }
  }

  Peer(Environment environment) {
    store = SessionStore.from(environment.getRequiredProperty("store"));
  }

  public static void main(String[] arguments) {
    run(Peer.class, arguments);
  }

  static void run(Class<?> controller, String[] arguments) {
    new SpringApplicationBuilder(controller)
        .profiles("peer")
        .properties(
            "server.address=127.0.0.1", "spring.jackson.property-naming-strategy=SNAKE_CASE")
        .run(arguments);
  }

  @PostMapping("/api/growth/tasks/{task}/sessions")
  Mono<Map<String, String>> startSession(@PathVariable String task, @RequestBody Request request) {
    return store
        .startSession(
            ApiClient.generateName("user"), task, request.caseId(), System.currentTimeMillis())
        .map(id -> Map.of("session_id", id));
  }

  @PostMapping("/api/growth/sessions/-/heartbeat")
  Mono<Response> processHeartbeat(@RequestBody Request request) {
    long now = System.currentTimeMillis();
    return store
        .processHeartbeat(request.sessionId(), now)
        .map(credit ->
            Response.of(credit, now, credit.creditedMs > 0 ? "credited" : "gap_exceeded"));
  }
}
