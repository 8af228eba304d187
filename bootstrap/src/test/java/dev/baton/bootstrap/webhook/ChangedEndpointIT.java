package dev.baton.bootstrap.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.bootstrap.support.Node;
import dev.baton.domain.TestClock;
import dev.baton.persistence.TestDatabase;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Tests pending deliveries after the list of endpoints is changed. */
class ChangedEndpointIT {
  private final TestClock clock = new TestClock();
  @AutoClose private final TestDatabase database = TestDatabase.createH2();
  @AutoClose private final WebhookReceiver failingReceiver = new WebhookReceiver().respondWith(404);
  @AutoClose private final WebhookReceiver workingReceiver = new WebhookReceiver();

  @Test
  void redeliversToCorrectedUrlImmediately() {
    String user = failTwoDeliveries(failingReceiver);
    try (Node node = startNode(workingReceiver)) {
      assertThat(workingReceiver.awaitRequestsFor(user, 2))
          .extracting(WebhookReceiver.RecordedRequest::id)
          .containsExactlyInAnyOrderElementsOf(
              failingReceiver.getRequestsFor(user).stream()
                  .map(WebhookReceiver.RecordedRequest::id)
                  .toList());
      new HostBackend(node.api().asBackend(), user).awaitFailures(0);
    }
  }

  @Test
  void deliveriesOfRemovedEndpointCanBeRedirectedOrDismissed() {
    String user = failTwoDeliveries(failingReceiver, workingReceiver);
    try (Node node = startNode(workingReceiver)) {
      HostBackend host = new HostBackend(node.api().asBackend(), user);
      List<JsonNode> stranded = host.awaitFailures(2);
      assertThat(stranded).allMatch(failure -> failure.get("stranded").booleanValue());
      String other = host.backend().get("/api/admin/webhooks/endpoints").getText("items/0/name");
      String first = HostBackend.FAILURES_PATH + "/" + stranded.get(0).get("id").asString();
      String second = HostBackend.FAILURES_PATH + "/" + stranded.get(1).get("id").asString();
      host.backend().post(first + "/retries", Map.of("endpoint", other)).assertOk();
      host.backend().send("DELETE", second, "").assertOk();
      host.awaitFailures(0);
      workingReceiver.awaitRequestsFor(user, 3);
    }
  }

  private String failTwoDeliveries(WebhookReceiver... receivers) {
    try (Node node = startNode(receivers)) {
      HostBackend host = HostBackend.of(node.api());
      host.grantPoints(2);
      host.awaitFailures(2);
      List.of(receivers).forEach(receiver -> receiver.awaitRequestsFor(host.user(), 2));
      return host.user();
    }
  }

  private Node startNode(WebhookReceiver... receivers) {
    return Node.start(database, clock, WebhookReceiver.buildArguments(List.of(receivers)));
  }
}
