package dev.baton.web.out.webhook;

import dev.baton.application.webhook.WebhookEndpoint;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * A webhook URL with its {@code whsec_} signing secrets. It receives the events of {@code
 * tenantId}, or of all tenants if that is empty.
 */
public record WebhookTarget(URI url, List<String> secrets, Optional<String> tenantId) {
  public WebhookEndpoint toEndpoint() {
    return WebhookEndpoint.of(getName(), tenantId);
  }

  /**
   * Returns the URL's authority and a digest of the URL, because paths and queries often contain
   * secrets.
   */
  public String getName() {
    return url.getRawAuthority() + "#" + DigestUtils.sha512Hex(url.toString()).substring(0, 6);
  }
}
