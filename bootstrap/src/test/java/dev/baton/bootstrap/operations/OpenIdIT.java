package dev.baton.bootstrap.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.SignedJWT;
import dev.baton.bootstrap.support.Node;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Tests against an OpenID provider. It uses the system clock, on which the provider's tokens and
 * the JWKS cache depend.
 */
@Tag("slow")
class OpenIdIT {
  private static final String POINTS_PATH = "/api/growth/points";

  @AutoClose private final OpenIdProvider provider = new OpenIdProvider();
  @AutoClose private final TestDatabase database = TestDatabase.createH2();

  @ParameterizedTest
  @CsvSource({"issuer-uri,''", "jwk-set-uri,/jwks"})
  void authenticatesThroughKeyRolloverAndProviderOutages(String property, String path)
      throws Exception {
    JWK first = generateRsaKey("first");
    JWK second =
        new ECKeyGenerator(Curve.P_256).keyID("second").algorithm(JWSAlgorithm.ES256).generate();
    provider.start(generateRsaKey("unpublished"));
    String unpublished = provider.requestToken("baton");
    provider.start(first);
    String oldToken = provider.requestToken("baton");
    String otherAudienceToken = provider.requestToken("shop");
    assertThat(SignedJWT.parse(oldToken).getHeader().getType()).hasToString("at+jwt");
    provider.close();

    try (Node node =
        startNode("--baton.identity." + property + "=" + provider.getIssuer() + path)) {
      ApiClient api = node.api();
      // The provider is down at startup: Baton is ready, and responds with 503 instead of 401.
      api.get("/actuator/health/readiness").assertOk();
      api.withBearerToken(oldToken).get(POINTS_PATH).assertProblem(503, "identity_unavailable");

      provider.start(first);
      awaitAccepted(api.withBearerToken(oldToken));
      api.withBearerToken(oldToken)
          .post(
              "/api/growth/tasks/"
                  + api.defineTask("{'evaluator':'checkin','period':'ONCE','points':3}")
                  + "/check-ins",
              "")
          .assertOk();
      assertThat(api.asBackend().get("/api/admin/users/ada").assertOk().getLong("balance"))
          .isEqualTo(3);
      assertThat(
              api.withBearerToken(otherAudienceToken)
                  .get(POINTS_PATH)
                  .assertProblem(401, "unauthenticated"))
          .contains("aud");
      api.withBearerToken(unpublished).get(POINTS_PATH).assertProblem(401, "unauthenticated");
      api.asUser("ada").get(POINTS_PATH).assertProblem(401, "unauthenticated");

      provider.start(second, first);
      ApiClient rotatedKeyUser = api.withBearerToken(provider.requestToken("baton"));
      awaitAccepted(rotatedKeyUser);
      assertThat(rotatedKeyUser.getBalance()).isEqualTo(3);
      assertThat(api.withBearerToken(oldToken).getBalance()).isEqualTo(3);

      // The provider goes down later: an unknown key triggers a refetch, whose failure evicts no
      // cached key.
      provider.close();
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> api.withBearerToken(unpublished).get(POINTS_PATH).status() == 503);
      assertThat(rotatedKeyUser.getBalance()).isEqualTo(3);

      // The provider withdraws the first key.
      provider.start(generateRsaKey("third"), second);
      awaitAccepted(api.withBearerToken(provider.requestToken("baton")));
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> api.withBearerToken(oldToken).get(POINTS_PATH).status() == 401);
    }
  }

  @Test
  void validatesIssuerWhenBothUrisAreSet() throws Exception {
    provider.start(generateRsaKey("only"));
    try (Node node =
        startNode(
            "--baton.identity.jwk-set-uri=" + provider.getIssuer() + "/jwks",
            "--baton.identity.issuer-uri=" + provider.getIssuer() + "/other")) {
      ApiResponse reply =
          node.api().withBearerToken(provider.requestToken("baton")).get(POINTS_PATH);
      assertThat(reply.assertProblem(401, "unauthenticated")).contains("iss");
    }
  }

  private Node startNode(String... uriArguments) {
    return Node.start(
        database,
        Clock.tickMillis(ZoneOffset.UTC),
        Stream.concat(Stream.of("--baton.identity.secret"), Stream.of(uriArguments))
            .toArray(String[]::new));
  }

  private static JWK generateRsaKey(String id) throws JOSEException {
    return new RSAKeyGenerator(2048).keyID(id).algorithm(JWSAlgorithm.RS256).generate();
  }

  /**
   * Polls until the token is accepted, because Baton queries the provider at most twice in five
   * seconds.
   */
  private static void awaitAccepted(ApiClient user) {
    await().atMost(Duration.ofMinutes(1)).until(() -> user.get(POINTS_PATH).status() == 200);
  }
}
