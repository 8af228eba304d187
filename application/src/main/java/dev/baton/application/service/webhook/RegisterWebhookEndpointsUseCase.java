package dev.baton.application.service.webhook;

import dev.baton.application.port.out.TransactionRunner;
import dev.baton.application.port.out.WebhookOutbox;
import dev.baton.application.webhook.WebhookEndpoint;
import dev.baton.application.webhook.WebhookEndpoints;
import java.time.Clock;
import java.util.List;

/** Registers the configured webhook endpoints at startup. */
public final class RegisterWebhookEndpointsUseCase {
  private final TransactionRunner transactionRunner;
  private final WebhookOutbox outbox;
  private final Clock clock;

  public RegisterWebhookEndpointsUseCase(
      TransactionRunner transactionRunner, WebhookOutbox outbox, Clock clock) {
    this.transactionRunner = transactionRunner;
    this.outbox = outbox;
    this.clock = clock;
  }

  /**
   * Stores the {@code configured} endpoints and returns them with their ids. Pending deliveries of
   * an endpoint whose address has changed become due immediately at the new address.
   */
  public WebhookEndpoints registerEndpoints(List<WebhookEndpoint> configured) {
    return transactionRunner.write(() -> {
      List<WebhookEndpoint> previous = outbox.findAllEndpoints();
      WebhookEndpoints current = WebhookEndpoints.reconcile(previous, configured);
      // An empty configuration keeps the stored endpoints, so they retain their ids when they are
      // configured again.
      if (!configured.isEmpty() && !current.all().equals(previous)) {
        outbox.replaceEndpoints(current.all());
        current.all().stream()
            .filter(endpoint -> !previous.contains(endpoint))
            .forEach(endpoint -> outbox.rescheduleAllByEndpoint(endpoint.id(), clock.instant()));
      }
      return current;
    });
  }
}
