package dev.baton.application.webhook;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The configured webhook endpoints, in order. */
public record WebhookEndpoints(List<WebhookEndpoint> all) {

  /**
   * Assigns ids to the {@code configured} endpoints, given the {@code previous} ones. A new address
   * at the index of a removed endpoint counts as a correction: it inherits that endpoint's id and
   * pending deliveries, unless the tenant differs.
   */
  public static WebhookEndpoints reconcile(
      List<WebhookEndpoint> previous, List<WebhookEndpoint> configured) {
    List<WebhookEndpoint> reconciled = new ArrayList<>();
    for (WebhookEndpoint configuredEndpoint : configured) {
      Optional<WebhookEndpoint> replaced =
          previous.stream()
              .skip(reconciled.size())
              .limit(1)
              .filter(previousEndpoint ->
                  new WebhookEndpoints(configured).findByName(previousEndpoint.name()).isEmpty())
              .findFirst();
      String id =
          new WebhookEndpoints(previous)
              .findByName(configuredEndpoint.name())
              .or(() -> replaced)
              .filter(previousEndpoint ->
                  previousEndpoint.tenantId().equals(configuredEndpoint.tenantId()))
              .map(WebhookEndpoint::id)
              .orElse(generateUniqueId(configuredEndpoint.id(), previous));
      reconciled.add(
          new WebhookEndpoint(id, configuredEndpoint.name(), configuredEndpoint.tenantId()));
    }
    return new WebhookEndpoints(reconciled);
  }

  public Optional<WebhookEndpoint> findById(String id) {
    return all.stream().filter(endpoint -> endpoint.id().equals(id)).findFirst();
  }

  public Optional<WebhookEndpoint> findByName(String name) {
    return all.stream().filter(endpoint -> endpoint.name().equals(name)).findFirst();
  }

  private static String generateUniqueId(String id, List<WebhookEndpoint> existing) {
    return new WebhookEndpoints(existing).findById(id).isPresent()
        ? generateUniqueId(id + "+", existing)
        : id;
  }
}
