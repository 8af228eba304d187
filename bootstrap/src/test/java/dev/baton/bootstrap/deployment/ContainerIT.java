package dev.baton.bootstrap.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.baton.bootstrap.support.Jar;
import dev.baton.bootstrap.webhook.WebhookReceiver;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.in.http.Json;
import dev.baton.web.support.ApiClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests the jar with the settings of {@code deploy/compose.yaml}. */
@Tag("slow")
class ContainerIT {
  @Test
  void supportsSecretFilesManagementPortJsonLogsAndUnderscoreHost(@TempDir Path directory)
      throws IOException {
    Path secrets = Files.createDirectory(directory.resolve("secrets"));
    Files.writeString(secrets.resolve("baton.identity.secret"), ApiClient.IDENTITY_SECRET + "\n");
    Files.writeString(secrets.resolve("baton.api-keys"), ApiClient.API_KEY + "\n");
    ApiClient management = ApiClient.forPort(Jar.findFreePort());
    try (TestDatabase database = TestDatabase.createH2();
        WebhookReceiver receiver = new WebhookReceiver();
        Jar jar =
            Jar.launch(
                Jar.findFreePort(),
                database,
                WebhookReceiver.buildArguments(
                    List.of(receiver),
                    "-Djdk.net.hosts.file="
                        + Files.writeString(
                            directory.resolve("hosts"), "127.0.0.1 shop_api localhost\n"),
                    "--baton.webhooks[0].url=http://shop_api:" + receiver.getPort() + "/hooks",
                    "--baton.identity.secret",
                    "--baton.api-keys",
                    "--spring.config.import=configtree:" + secrets + "/",
                    "--management.server.address=127.0.0.1",
                    "--management.server.port=" + management.baseUri().getPort(),
                    "--logging.structured.format.console=ecs"))) {
      await()
          .atMost(Duration.ofMinutes(2))
          .ignoreException(UncheckedIOException.class)
          .until(() -> management.get("/actuator/health/readiness").status() == 200);

      ApiClient ada = jar.api().asUser("ada");
      ada.post(
              "/api/growth/tasks/"
                  + ada.defineTask("{'evaluator':'checkin','period':'ONCE','points':3}")
                  + "/check-ins",
              "")
          .assertOk();

      receiver.awaitRequestsFor("ada", 2);
      assertThat(management.asBackend().get("/actuator/prometheus").assertOk().body())
          .contains("baton_awards_total 1");
      assertThat(management.get("/actuator/prometheus").status()).isEqualTo(401);
      assertThat(jar.api().asBackend().get("/actuator/prometheus").status()).isEqualTo(404);
      assertThat(jar.readOutput().lines())
          .isNotEmpty()
          .allMatch(line -> Json.MAPPER.readTree(line).has("@timestamp"));
    }
  }
}
