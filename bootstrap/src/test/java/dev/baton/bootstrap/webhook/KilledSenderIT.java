package dev.baton.bootstrap.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.bootstrap.support.Jar;
import dev.baton.bootstrap.support.Node;
import dev.baton.bootstrap.webhook.WebhookReceiver.RecordedRequest;
import dev.baton.domain.TestClock;
import dev.baton.persistence.TestDatabase;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class KilledSenderIT {
  @ParameterizedTest
  @ValueSource(strings = {"h2", "postgres"})
  void killBetweenCommitAndDeliveryLosesNoWebhook(String databaseType) {
    try (TestDatabase database = TestDatabase.create(databaseType);
        WebhookReceiver receiver = new WebhookReceiver()) {
      String[] arguments = WebhookReceiver.buildArguments(List.of(receiver));
      HostBackend host;
      receiver.holdRequests();
      try (Jar jar = Jar.start(database, arguments)) {
        host = HostBackend.of(jar.api());
        host.grantPoints(1);
        receiver.awaitRequestsFor(host.user(), 1);
        // The first delivery is in flight, and these two are queued behind it.
        host.grantPoints(2);
        jar.kill();
      }
      List<RecordedRequest> unanswered = receiver.getRequestsFor(host.user());
      receiver.respondWith(200);

      // Sets the clock past the expiry of the killed node's lease on its in-flight deliveries.
      TestClock later = new TestClock();
      later.set(Instant.now().plusSeconds(60).truncatedTo(ChronoUnit.MILLIS));
      try (Node restarted = Node.start(database, later, arguments)) {
        List<RecordedRequest> delivered =
            receiver.awaitRequestsFor(host.user(), unanswered.size() + 3).stream()
                .skip(unanswered.size())
                .toList();
        assertThat(delivered)
            .extracting(request -> request.json().at("/data/entry").intValue())
            .containsExactlyInAnyOrder(1, 2, 3);
        assertThat(delivered).extracting(RecordedRequest::id).contains(unanswered.get(0).id());
        assertThat(restarted.api().asUser(host.user()).getBalance()).isEqualTo(3);
      }
    }
  }
}
