package dev.baton.bootstrap.benchmark.peers;

import dev.baton.web.support.ApiClient;
import io.jsonwebtoken.Claims;
import io.jsonwebtoken.JwtParser;
import io.jsonwebtoken.JwtParserBuilder;
import io.jsonwebtoken.Jwts;
import io.jsonwebtoken.io.AbstractDeserializer;
import io.jsonwebtoken.io.AbstractSerializer;
import java.io.OutputStream;
import java.io.Reader;
import java.util.Map;
import javax.crypto.SecretKey;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

/**
 * Stores the session in a JWT with eight claims, using jjwt as its guide shows and one shared
 * parser.
 */
final class JwtStore implements Peer.SessionStore {
  private static final JsonMapper JSON = new JsonMapper();

  private final SecretKey key = Jwts.SIG.HS256.key().build();
  private final JwtParser parser = createParserBuilder(key).build();
  private final AbstractSerializer<Map<String, ?>> serializer =
      new AbstractSerializer<>() {
        @Override
        protected void doSerialize(Map<String, ?> values, OutputStream json) {
          JSON.writeValue(json, values);
        }
      };

  static JwtParserBuilder createParserBuilder(SecretKey key) {
    return Jwts.parser()
        .verifyWith(key)
        .json(
            new AbstractDeserializer<Map<String, ?>>() {
              @Override
              protected Map<String, ?> doDeserialize(Reader json) {
                return JSON.readerFor(Map.class).readValue(json);
              }
            });
  }

  @Override
  public Mono<String> startSession(String user, String task, String caseId, long now) {
    return Mono.just(
        signToken(
            Map.of(
                "case_id",
                caseId,
                "domain_id",
                "default",
                "iam_id",
                user,
                "nonce",
                ApiClient.generateName("n"),
                "task_key",
                task),
            0,
            now));
  }

  @Override
  public Mono<Peer.Credit> processHeartbeat(String sessionId, long now) {
    Claims claims = parser.parseSignedClaims(sessionId).getPayload();
    long gap = now - claims.get("last_beat_at", Long.class);
    long credited = gap <= Peer.MAX_GAP_MS ? gap : 0;
    long accumulated = claims.get("accumulated_ms", Long.class) + credited;
    return Mono.just(
        new Peer.Credit(
            signToken(claims, accumulated, now),
            (String) claims.get("iam_id"),
            (String) claims.get("task_key"),
            accumulated,
            credited));
  }

  private String signToken(Map<String, ?> claims, long accumulated, long now) {
    return Jwts.builder()
        .claims(claims)
        .claim("accumulated_ms", accumulated)
        .claim("last_beat_at", now)
        .claim("exp", now / 1000 + 1800)
        .json(serializer)
        .signWith(key)
        .compact();
  }
}
