package dev.baton.bootstrap.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import dev.baton.bootstrap.support.Jar;
import dev.baton.bootstrap.support.NodeJs;
import dev.baton.web.support.ApiClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Runs npm's {@code oidc-provider} on loopback. It keeps its port across restarts. */
final class OpenIdProvider implements AutoCloseable {
  private final int port = Jar.findFreePort();
  private Process process;

  String getIssuer() {
    return "http://127.0.0.1:" + port;
  }

  /**
   * Starts or restarts the provider, which signs with the first of {@code keys} and publishes all
   * of them.
   */
  void start(JWK... keys) throws IOException {
    close();
    Path log = Path.of("target", "oidc-provider.log");
    process =
        NodeJs.buildScriptCommand(
                "provider.js", "" + port, new JWKSet(List.of(keys)).toString(false))
            .redirectOutput(log.toFile())
            .start();
    await()
        .atMost(Duration.ofMinutes(1))
        .ignoreException(UncheckedIOException.class)
        .until(() -> !process.isAlive() || ApiClient.forPort(port).get("/jwks").status() == 200);
    assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
  }

  /** Returns an RFC 9068 access token whose {@code sub} is {@code ada}. */
  String requestToken(String audience) {
    return ApiClient.forPort(port)
        .withHeader("Content-Type", "application/x-www-form-urlencoded")
        .post(
            "/token",
            "grant_type=client_credentials&client_id=ada&client_secret=for-tests&resource=urn:api:"
                + audience)
        .assertOk()
        .getText("access_token");
  }

  @Override
  public void close() {
    if (process != null) {
      process.destroyForcibly().onExit().join();
    }
  }
}
