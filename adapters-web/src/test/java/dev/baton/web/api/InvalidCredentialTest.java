package dev.baton.web.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.TestClock;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class InvalidCredentialTest extends AbstractInvalidInputTest {
  static Stream<Named<String>> createInvalidUserTokens() {
    String[] validParts = ApiClient.signJwt(ApiClient.createClaims("ada")).split("\\.", -1);
    String[] otherParts = ApiClient.signJwt(ApiClient.createClaims("bob")).split("\\.", -1);
    return Stream.of(
        Named.of(
            "another user's claims", validParts[0] + "." + otherParts[1] + "." + validParts[2]),
        Named.of("no algorithm", "eyJhbGciOiJub25lIn0." + validParts[1] + "."),
        Named.of("expired", createJwtWithClaim("exp", TestClock.START.getEpochSecond() - 120)),
        Named.of(
            "not yet valid", createJwtWithClaim("nbf", TestClock.START.getEpochSecond() + 120)),
        Named.of("no expiry", createJwtWithClaim("exp", null)),
        Named.of("a non-numeric expiry", createJwtWithClaim("exp", "never")),
        Named.of("another audience", createJwtWithClaim("aud", "shop")),
        Named.of("no audience", createJwtWithClaim("aud", null)),
        Named.of("no subject", createJwtWithClaim("sub", null)),
        Named.of("a blank subject", createJwtWithClaim("sub", " ")),
        Named.of("a long subject", createJwtWithClaim("sub", "a".repeat(256))),
        Named.of("a multi-line subject", createJwtWithClaim("sub", "a\nb")),
        Named.of("a long domain", createJwtWithClaim("domain_id", "a".repeat(65))),
        Named.of("a list of domains", createJwtWithClaim("domain_id", List.of("a"))),
        Named.of("two words", "two words"),
        Named.of("an API key", ApiClient.API_KEY));
  }

  @ParameterizedTest
  @MethodSource("createInvalidUserTokens")
  void rejectsInvalidTokenOnUserRoutes(String credential) {
    assertUnauthenticated(credential, api -> api.startSession(TASK));
  }

  @Test
  void rejectsSessionTokenAsUserToken() {
    assertUnauthenticated(
        user.startSession(TASK).getText("session_id"), api -> api.startSession(TASK));
  }

  @Test
  void requiresApiKeyOnAdminRoutes() {
    for (String credential :
        List.of(
            ApiClient.signJwt(ApiClient.createClaims(iamId)),
            user.startSession(TASK).getText("session_id"),
            ApiClient.IDENTITY_SECRET,
            ApiClient.API_KEY + "0",
            ApiClient.API_KEY.substring(1),
            ApiClient.API_KEY.toUpperCase(Locale.ROOT))) {
      assertUnauthenticated(credential, api -> api.send("DELETE", "/api/admin/users/" + iamId, ""));
      assertUnauthenticated(credential, api -> api.get("/actuator/prometheus"));
    }
  }

  @Test
  void acceptsCredentialOnlyInBearerHeader() {
    for (String header : List.of(ApiClient.API_KEY, "Basic " + ApiClient.API_KEY, "Bearer")) {
      assertRejected(
          401,
          "unauthenticated",
          () -> anonymous.withHeader("Authorization", header).get("/api/admin/tasks"));
    }
    assertRejected(
        401,
        "unauthenticated",
        () -> anonymous.get("/api/admin/tasks?access_token=" + ApiClient.API_KEY));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/api/admin/tasks/",
        "/api//admin/tasks",
        "/api/%61dmin/tasks",
        "/api/admin;v=1/tasks",
        "/API/ADMIN/tasks",
        "/api/growth/../admin/tasks",
        "/api/growth/%2e%2e/admin/tasks"
      })
  void rejectsUserOnAdminPathVariants(String path) {
    assertThat(user.get(path).getText("code"))
        .isIn("unauthenticated", "invalid_request", "route_not_found");
  }

  private void assertUnauthenticated(String credential, Function<ApiClient, ApiResponse> request) {
    ApiResponse response =
        assertRejected(
            401, "unauthenticated", () -> request.apply(anonymous.withBearerToken(credential)));
    assertThat(response.findHeader("www-authenticate")).hasValue("Bearer");
    assertThat(response.body()).doesNotContain(credential);
  }

  private static String createJwtWithClaim(String claim, Object value) {
    Map<String, Object> claims = ApiClient.createClaims("ada");
    claims.compute(claim, (name, oldValue) -> value);
    return ApiClient.signJwt(claims);
  }
}
