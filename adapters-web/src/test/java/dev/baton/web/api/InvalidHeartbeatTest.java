package dev.baton.web.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.port.out.SessionTokenCodec;
import dev.baton.domain.evaluator.EvaluatorRegistry;
import dev.baton.domain.session.Session;
import dev.baton.web.out.token.JwtSessionTokenCodec;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class InvalidHeartbeatTest extends AbstractInvalidInputTest {
  private ApiResponse started;
  private String token;

  /** Leaves unsaved time, so that a wrongly accepted heartbeat would change storage. */
  @BeforeEach
  void startSession() {
    started = user.startSession(TASK).assertOk();
    token = started.getText("session_id");
    clock.advance(5000);
  }

  static Stream<Named<UnaryOperator<String>>> createTokenForgeries() {
    return Stream.of(
        Named.of("another user", token -> replaceInTokenPart(token, 1, "\"user-", "\"else-")),
        Named.of(
            "more time",
            token -> replaceInTokenPart(token, 1, "\"accumulated_ms\":0", "\"accumulated_ms\":9")),
        Named.of("another type", token -> replaceInTokenPart(token, 0, "baton+jwt", "JWT")),
        Named.of("another algorithm", token -> replaceInTokenPart(token, 0, "HS256", "HS512")),
        Named.of(
            "no algorithm",
            token -> removeSignature(replaceInTokenPart(token, 0, "HS256", "none"))),
        Named.of("no signature", InvalidHeartbeatTest::removeSignature),
        Named.of("another signature", token -> removeSignature(token) + "A".repeat(43)),
        Named.of("a short signature", token -> token.substring(0, token.length() - 3)),
        Named.of("a long signature", token -> token + "AAAA"),
        Named.of("a fourth part", token -> token + ".AAAA"),
        Named.of("a truncated token", token -> token.substring(0, token.length() / 2)),
        Named.of("a header that is not JSON", token -> replaceInTokenPart(token, 0, "{", "[")),
        Named.of("a header of null", token -> "bnVsbA" + token.substring(token.indexOf('.'))),
        Named.of("only dots", token -> ".."),
        Named.of("not Base64", token -> "令牌.令牌.令牌"),
        Named.of("JavaScript's undefined", token -> "undefined"),
        Named.of("a user's JWT", token -> ApiClient.signJwt(ApiClient.createClaims("ada"))),
        Named.of("an API key", token -> ApiClient.API_KEY));
  }

  @ParameterizedTest
  @MethodSource("createTokenForgeries")
  void rejectsForgedSessionToken(UnaryOperator<String> forgery) {
    String forgedToken = forgery.apply(token);
    assertThat(
            assertRejected(401, "session_invalid", () -> sendSavingHeartbeat(forgedToken)).body())
        .doesNotContain(forgedToken);
  }

  @Test
  void rejectsTokenOfAnotherInstallation() {
    Session session = server.getBean(SessionTokenCodec.class).decode(token);
    String foreignToken =
        new JwtSessionTokenCodec(
                List.of("the-key-of-another-installation-0123"),
                "a-key-for-presence-checks-in-tests-01",
                server.getBean(EvaluatorRegistry.class))
            .encode(session);
    assertRejected(401, "session_invalid", () -> sendSavingHeartbeat(foreignToken));
  }

  @Test
  void rejectsExpiredToken() {
    clock.advance(Duration.ofMinutes(31));
    assertRejected(410, "session_expired", () -> sendSavingHeartbeat(token));
  }

  @Test
  void rejectsTokenOfErasedUser() {
    backend.send("DELETE", "/api/admin/users/" + iamId, "").assertOk();
    assertRejected(401, "session_invalid", () -> sendSavingHeartbeat(token));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{}",
        "{'session_id':null}",
        "{'session_id':' '}",
        "{'session_id':[]}",
        "{'sessionId':'x'}"
      })
  void requiresSessionToken(String body) {
    assertInvalidField("session_id", () -> anonymous.post(HEARTBEAT_PATH, toJson(body)));
  }

  @Test
  void rejectsOversizedToken() {
    assertInvalidField("session_id", () -> sendSavingHeartbeat("a".repeat(4097)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'session_id':'%s'",
        "{'session_id':%s}",
        "%s",
        "'%s'",
        "['%s']",
        "session_id=%s",
        "{'session_id':'%s',}",
        "{'session_id':'%s'} {}",
        "{'session_id':'%s','save':false,'save':true}"
      })
  void rejectsMalformedJsonWithoutEchoingToken(String body) {
    assertThat(
            assertInvalidField(
                "body", () -> anonymous.post(HEARTBEAT_PATH, toJson(body).replace("%s", token))))
        .doesNotContain(token.substring(0, 12));
  }

  @ParameterizedTest
  @ValueSource(strings = {"save", "resume"})
  void rejectsNonBooleanFlag(String flag) {
    assertInvalidField(flag, () -> anonymous.sendHeartbeat(started, flag, "perhaps"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[1]",
        "7",
        "{'at':'7'}",
        "{'at':null}",
        "{'at':{}}",
        "{'at':1e16}",
        "{'at':1e999}",
        "{'':1}",
        "{'a-name-of-thirty-three-characters':1}"
      })
  void rejectsInvalidReadings(String readings) {
    assertInvalidField(
        "readings",
        () -> anonymous.post(HEARTBEAT_PATH, createHeartbeatBody("'readings':" + readings)));
    assertInvalidField(
        "readings",
        () -> user.post(START_PATH, toJson("{'case_id':'c','readings':" + readings + "}")));
  }

  @Test
  void limitsHeartbeatToEightReadings() {
    assertInvalidField(
        "readings",
        () -> anonymous.sendHeartbeat(started, "save", true, "readings", createReadings(9)));
    anonymous.sendHeartbeat(started, "readings", createReadings(8)).assertOk();
  }

  @Test
  void limitsJsonDepthToEightLevels() {
    assertThat(
            assertInvalidField(
                "body",
                () ->
                    anonymous.post(
                        HEARTBEAT_PATH,
                        createHeartbeatBody("'x':" + "[".repeat(8) + "]".repeat(8)))))
        .contains("8 levels");
    anonymous
        .post(HEARTBEAT_PATH, createHeartbeatBody("'x':" + "[".repeat(7) + "]".repeat(7)))
        .assertOk();
  }

  @Test
  void rejectsUnrepresentableNumber() {
    assertInvalidField(
        "body", () -> anonymous.post(HEARTBEAT_PATH, createHeartbeatBody("'x':1e99999999999")));
    assertInvalidField(
        "body",
        () -> anonymous.post(HEARTBEAT_PATH, createHeartbeatBody("'x':" + "9".repeat(2000))));
  }

  @Test
  void usesPathTokenOnlyIfBodyHasNone() {
    String path = "/api/growth/sessions/" + token + "/heartbeat";
    assertRejected(
        401, "session_invalid", () -> anonymous.post(path, Map.of("session_id", "other")));
    assertThat(anonymous.post(path, "").assertOk().getLong("credited_ms")).isEqualTo(5000);
    anonymous
        .post("/api/growth/sessions/other/heartbeat?v=1", Map.of("session_id", token))
        .assertOk();
  }

  @Test
  void ignoresAuthorizationAndContentTypeHeaders() {
    anonymous
        .withBearerToken("expired")
        .withHeader("Content-Type", "text/plain")
        .sendHeartbeat(started)
        .assertOk();
  }

  @Test
  void doesNotEchoTokenOnWrongPathOrMethod() {
    String path = "/api/growth/sessions/" + token;
    assertThat(
            List.of(
                assertRejected(405, "method_not_allowed", () -> anonymous.get(path + "/heartbeat")),
                assertRejected(404, "route_not_found", () -> anonymous.post(path, "")),
                assertRejected(
                    404, "route_not_found", () -> anonymous.post(path + "/heartbeats", "")),
                assertRejected(
                    404,
                    "route_not_found",
                    () -> anonymous.post("/sessions/" + token + "/heartbeat", ""))))
        .noneMatch(response -> response.body().contains(token));
  }

  private ApiResponse sendSavingHeartbeat(String sessionId) {
    return anonymous.post(HEARTBEAT_PATH, Map.of("session_id", sessionId, "save", true));
  }

  private String createHeartbeatBody(String field) {
    return toJson("{'session_id':'" + token + "','save':true," + field + "}");
  }

  private static Map<String, Integer> createReadings(int count) {
    return IntStream.range(0, count).boxed().collect(toMap(i -> "r" + i, i -> i));
  }

  private static String removeSignature(String token) {
    return token.substring(0, token.lastIndexOf('.') + 1);
  }

  private static String replaceInTokenPart(String token, int partIndex, String from, String to) {
    String[] parts = token.split("\\.", -1);
    String text = new String(Base64.getUrlDecoder().decode(parts[partIndex]), UTF_8);
    assertThat(text).contains(from);
    parts[partIndex] =
        Base64.getUrlEncoder()
            .withoutPadding()
            .encodeToString(text.replace(from, to).getBytes(UTF_8));
    return String.join(".", parts);
  }
}
