package dev.baton.application.webhook;

import java.util.Optional;

/**
 * A destination for webhook events.
 *
 * @param id the identifier in deliveries, which is kept when the address changes but not when the
 *     tenant changes
 * @param name identifies the address and contains no secret
 * @param tenantId the only tenant whose events it receives, or empty for all tenants
 */
public record WebhookEndpoint(String id, String name, Optional<String> tenantId) {
  /**
   * Creates an endpoint that replaces no other, with an id derived from {@code name} and {@code
   * tenantId}.
   */
  public static WebhookEndpoint of(String name, Optional<String> tenantId) {
    return new WebhookEndpoint(
        name + tenantId.map(tenant -> " of " + tenant).orElse(""), name, tenantId);
  }

  public boolean isSubscribedTo(String tenant) {
    return tenantId.map(tenant::equals).orElse(true);
  }
}
