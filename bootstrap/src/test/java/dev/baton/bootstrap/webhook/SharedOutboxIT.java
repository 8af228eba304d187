package dev.baton.bootstrap.webhook;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.baton.bootstrap.support.Node;
import dev.baton.bootstrap.webhook.WebhookReceiver.RecordedRequest;
import dev.baton.domain.TestClock;
import dev.baton.persistence.TestDatabase;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SharedOutboxIT {
  /** The maximum number of deliveries that one node has in flight to one endpoint. */
  private static final int BATCH_SIZE = 32;

  @Test
  void twoNodesShareDeliveriesWithoutDuplicates() {
    TestClock clock = new TestClock();
    int count = 3 * BATCH_SIZE;
    try (TestDatabase database = TestDatabase.createPostgres();
        WebhookReceiver receiver = new WebhookReceiver().respondWith(500);
        Node firstNode =
            Node.start(database, clock, WebhookReceiver.buildArguments(List.of(receiver)));
        Node secondNode =
            Node.start(database, clock, WebhookReceiver.buildArguments(List.of(receiver)))) {
      HostBackend host = HostBackend.of(firstNode.api());
      host.grantPoints(count / 2);
      new HostBackend(secondNode.api().asBackend(), host.user()).grantPoints(count / 2);
      host.awaitFailures(count);

      receiver.holdRequests();
      clock.advance(7000);
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> receiver.getRequestsFor(host.user()).size() > count + BATCH_SIZE);
      assertThat(host.listFailures())
          .as("no node has finished a batch, so both have one in flight")
          .allMatch(failure -> failure.get("attempts").intValue() == 1);
      receiver.respondWith(200);

      host.awaitFailures(0);
      Map<String, Long> attempts =
          receiver.getRequestsFor(host.user()).stream()
              .collect(groupingBy(RecordedRequest::id, counting()));
      assertThat(attempts).hasSize(count);
      assertThat(attempts.values()).as("one failure and one success each").containsOnly(2L);
    }
  }
}
