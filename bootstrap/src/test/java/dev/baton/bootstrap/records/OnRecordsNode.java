package dev.baton.bootstrap.records;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.baton.bootstrap.support.Node;
import dev.baton.bootstrap.webhook.WebhookReceiver;
import dev.baton.domain.TestClock;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import tools.jackson.databind.JsonNode;

/**
 * Tests on one shared node that has a webhook receiver and keys bound to the domains {@code acme}
 * and {@code globex}. Each test uses its own users and tasks.
 */
abstract class OnRecordsNode {
  /** The {@code period_start} of a {@code ONCE} task. */
  static final String ONCE_START = "1970-01-01";

  static final TestClock clock = new TestClock();
  private static final WebhookReceiver receiver = new WebhookReceiver();
  private static final Node node =
      Node.start(
          TestDatabase.createH2(),
          clock,
          WebhookReceiver.buildArguments(
              List.of(receiver),
              Stream.concat(
                      Admin.buildBoundKeyArguments(0, "acme").stream(),
                      Admin.buildBoundKeyArguments(1, "globex").stream())
                  .toArray(String[]::new)));

  final Admin admin = Admin.of(node);
  final Learner learner = createLearner("default");

  @BeforeEach
  void resetClock() {
    clock.set(TestClock.START);
  }

  static Learner createLearner(String domain) {
    return new Learner(node.api(), clock, ApiClient.generateName("user"), domain);
  }

  /** Waits for the user's webhook of {@code type} about {@code task}, and returns its data. */
  static JsonNode awaitWebhook(Learner user, String type, String task) {
    List<JsonNode> webhooks = awaitWebhooks(user, type, task, 1);
    return webhooks.getFirst();
  }

  static List<JsonNode> awaitWebhooks(Learner user, String type, String task, int expectedCount) {
    List<JsonNode> webhooks =
        await()
            .atMost(Duration.ofMinutes(1))
            .until(
                () ->
                    receiver.getRequestsFor(user.id()).stream()
                        // Delivery is at least once, and a retry keeps its webhook-id.
                        .collect(
                            toMap(
                                request -> request.headers().get("webhook-id"),
                                WebhookReceiver.RecordedRequest::json,
                                (first, _) -> first))
                        .values()
                        .stream()
                        .filter(body -> body.get("type").asString().equals(type))
                        .map(body -> body.get("data"))
                        .filter(data -> data.path("task_key").asString("").equals(task))
                        .toList(),
                received -> received.size() >= expectedCount);
    assertThat(webhooks).hasSize(expectedCount);
    return webhooks;
  }

  /** The ledger amounts of {@code task}, read without evaluating any user. */
  List<String> listAwards(String task) {
    return admin.exportColumns("ledger.csv?task_key=" + task, "iam_id", "amount");
  }

  static Instant getEarnedAt(JsonNode json) {
    return Instant.ofEpochMilli(json.required("earned_at").longValue());
  }

  /** The {@code skipped} entries of an event's reply, each as {@code "task_key reason"}. */
  static List<String> listSkipped(ApiResponse reply) {
    return reply
        .getNode("skipped")
        .valueStream()
        .map(entry -> entry.get("task_key").asString() + " " + entry.get("reason").asString())
        .toList();
  }
}
