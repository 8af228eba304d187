package dev.baton.bootstrap.config;

import dev.baton.application.model.AuditEntry;
import dev.baton.application.security.ApiKey;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The keys of the admin API, from {@code baton.keys} and the shorthand {@code baton.api-keys}. */
public final class ApiKeyProperties {
  /** The bearer token syntax of RFC 6750, with at least 32 characters. */
  private static final Pattern SECRET_PATTERN = Pattern.compile("(?=.{32})[\\w.~+/-]+=*");

  private static final String SECRET_REQUIREMENT =
      " 32 characters or more, from letters, digits and -._~+/ only. Generate one with: openssl"
          + " rand -hex 32";

  private ApiKeyProperties() {}

  /**
   * An element of {@code baton.keys}. Two keys may share a name, as they do during key rotation.
   */
  public record NamedKey(
      @DefaultValue("") String name,
      @DefaultValue("") String secret,
      @DefaultValue("") String scope,
      @Nullable String domainId) {
    public NamedKey {
      ConfigurationException.require(
          name.matches("[^\\p{Cc}]{1,64}")
              && !name.isBlank()
              && !name.equals(AuditEntry.TASKS_FILE_KEY_NAME),
          "Each of baton.keys needs a name: up to 64 characters, and not "
              + AuditEntry.TASKS_FILE_KEY_NAME
              + ".");
      ConfigurationException.require(
          SECRET_PATTERN.matcher(secret).matches(),
          "Each of baton.keys needs a secret of" + SECRET_REQUIREMENT);
      ConfigurationException.require(
          scope.matches("(?i)metrics|read|write|admin"),
          "Each of baton.keys needs a scope: metrics, read, write or admin.");
      ConfigurationException.require(
          domainId == null || !scope.equalsIgnoreCase("metrics"),
          "Metrics cover all domains, so one of baton.keys with that scope can have no domain-id.");
      ConfigurationException.requireValidTenantId("baton.keys", domainId);
    }

    private ApiKey toApiKey() {
      return ApiKey.of(
          name,
          ApiKey.Scope.valueOf(scope.toUpperCase(Locale.ROOT)),
          Optional.ofNullable(domainId));
    }
  }

  static Map<String, ApiKey> indexBySecret(List<NamedKey> namedKeys, List<String> adminSecrets) {
    Map<String, ApiKey> keysBySecret = new HashMap<>();
    for (int i = 0; i < adminSecrets.size(); i++) {
      ConfigurationException.require(
          SECRET_PATTERN.matcher(adminSecrets.get(i)).matches(),
          "Each of baton.api-keys must have" + SECRET_REQUIREMENT);
      keysBySecret.put(
          adminSecrets.get(i),
          ApiKey.of("api-keys[" + i + "]", ApiKey.Scope.ADMIN, Optional.empty()));
    }
    for (NamedKey namedKey : namedKeys) {
      ConfigurationException.require(
          keysBySecret.put(namedKey.secret, namedKey.toApiKey()) == null,
          "One of baton.keys has the same secret as another key. Each key needs its own secret.");
    }
    return keysBySecret;
  }
}
