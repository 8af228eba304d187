package dev.baton.bootstrap.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.domain.task.AllowedTenants;
import org.jspecify.annotations.Nullable;

/**
 * An error in the operator's configuration. The message states what to change and contains no
 * secret.
 */
public final class ConfigurationException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public ConfigurationException(String message) {
    super(message);
  }

  /**
   * Validates {@code tenantId} if it is set. An empty value, such as from an undefined environment
   * variable, must not be interpreted as all tenants.
   */
  static void requireValidTenantId(String propertyName, @Nullable String tenantId) {
    require(
        tenantId == null
            || (tenantId.matches("[^\\p{Cc}]+")
                && tenantId.equals(tenantId.strip())
                && tenantId.getBytes(UTF_8).length <= AllowedTenants.MAX_TENANT_ID_BYTES),
        "A domain-id in "
            + propertyName
            + " must have 1 to 64 bytes, and no leading or trailing whitespace. Leave it out for"
            + " all domains.");
  }

  static void require(boolean condition, String message) {
    if (!condition) {
      throw new ConfigurationException(message);
    }
  }
}
