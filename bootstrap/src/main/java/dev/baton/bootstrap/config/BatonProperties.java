package dev.baton.bootstrap.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.application.model.RetentionPolicy;
import dev.baton.application.security.ApiKey;
import dev.baton.domain.task.CatalogLimits;
import dev.baton.web.in.security.ClaimRule;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.util.unit.DataSize;

/** The validated {@code baton.*} properties. {@code docs/operations.md} documents each of them. */
@ConfigurationProperties(prefix = "baton", ignoreUnknownFields = false)
public record BatonProperties(
    @DefaultValue Provider identity,
    @DefaultValue List<String> apiKeys,
    @DefaultValue List<ApiKeyProperties.NamedKey> keys,
    @DefaultValue Signing signing,
    @Nullable String receiptKeyFile,
    @Nullable String publicUrl,
    @Nullable String tasksFile,
    @Nullable String pluginsDir,
    // The persistence adapter reads this property directly.
    @Nullable String dataDir,
    @DefaultValue("UTC") ZoneId zone,
    @DefaultValue("5m") Duration saveEvery,
    @DefaultValue Cors cors,
    @DefaultValue List<Webhook> webhooks,
    @DefaultValue Limits limits,
    @DefaultValue Retention retention,
    // ImportInitializer handles this property before any bean is created.
    @Nullable String copyFrom) {

  private static final int MIN_SECRET_BYTES = 32;
  private static final int MAX_PUBLIC_URL_LENGTH = 200;

  public BatonProperties {
    var _ = ApiKeyProperties.indexBySecret(keys, apiKeys);
    ConfigurationException.require(
        saveEvery.toSeconds() >= 1,
        "baton.save-every must be a second or more, with its unit, such as 5m.");
    ConfigurationException.require(
        webhooks.stream().map(Webhook::url).distinct().count() == webhooks.size(),
        "Two of baton.webhooks have the same url.");
    publicUrl = publicUrl == null || publicUrl.isBlank() ? null : normalizePublicUrl(publicUrl);
  }

  public Map<String, ApiKey> indexKeysBySecret() {
    return ApiKeyProperties.indexBySecret(keys, apiKeys);
  }

  /** The names of the claims to read from a user's JWT, and the rules that they must satisfy. */
  public record Claims(
      @DefaultValue("sub") String user,
      @Nullable String domain,
      @DefaultValue("zoneinfo") String zone,
      @Nullable String name,
      @DefaultValue("aud") String audience,
      @Nullable List<String> required) {
    public Claims {
      ConfigurationException.require(
          Stream.of(user, domain, zone, name).filter(Objects::nonNull).noneMatch(String::isBlank),
          "Each of baton.identity.claims must name a claim, or be omitted.");
      ConfigurationException.require(
          audience.matches("aud|client_id|azp"),
          "baton.identity.claims.audience must be aud, client_id or azp.");
      ConfigurationException.require(
          required == null
              || (!required.isEmpty()
                  && required.stream().map(ClaimRule::parse).allMatch(Optional::isPresent)),
          "baton.identity.claims.required must list rules of the form claim=value or claim!=value,"
              + " with no spaces around the operator and no quotes around the value, or be"
              + " omitted.");
    }

    public List<ClaimRule> parseRules() {
      return required == null
          ? List.of()
          : required.stream().map(rule -> ClaimRule.parse(rule).orElseThrow()).toList();
    }
  }

  /** The identity provider that issues users' JWTs. */
  public record Provider(
      @Nullable String secret,
      @Nullable String jwkSetUri,
      @Nullable String issuerUri,
      // Not a list, because Spring would split a value that contains a comma.
      @Nullable String audience,
      @Nullable List<String> audiences,
      @DefaultValue Claims claims) {
    public Provider {
      List<String> keyUrls = Stream.of(jwkSetUri, issuerUri).filter(Objects::nonNull).toList();
      ConfigurationException.require(
          secret != null || !keyUrls.isEmpty(),
          """
          No identity provider is configured. Set one of:
            baton.identity.secret       the HS256 secret that your site signs JWTs with (32 bytes or more)
            baton.identity.jwk-set-uri  the URL of your site's public keys
            baton.identity.issuer-uri   your OpenID provider
          To try Baton without configuration, add --spring.profiles.active=demo\
          """);
      ConfigurationException.require(
          secret == null || keyUrls.isEmpty(),
          "Set baton.identity.secret or a URL for public keys, not both.");
      ConfigurationException.require(
          secret == null || hasMinimumSecretLength(secret),
          "baton.identity.secret must have 32 bytes or more. Generate one with: openssl rand -hex"
              + " 32");
      ConfigurationException.require(
          keyUrls.stream().allMatch(BatonProperties::isHttpUrl),
          "baton.identity.jwk-set-uri and .issuer-uri must be http:// or https:// URLs.");
      ConfigurationException.require(
          audience == null || audiences == null,
          "Set baton.identity.audience or baton.identity.audiences, not both.");
      ConfigurationException.require(
          audience == null || !audience.isEmpty(), "baton.identity.audience must not be empty.");
      ConfigurationException.require(
          audiences == null
              || (!audiences.isEmpty() && audiences.stream().noneMatch(String::isEmpty)),
          "baton.identity.audiences must list one or more values, none of them empty.");
    }

    public List<String> listAudiences() {
      return audiences != null ? audiences : List.of(Objects.requireNonNullElse(audience, "baton"));
    }
  }

  /** The signing keys for session tokens. */
  public record Signing(@DefaultValue List<String> keys) {
    public Signing {
      ConfigurationException.require(
          keys.stream().allMatch(BatonProperties::hasMinimumSecretLength),
          "Each of baton.signing.keys must have 32 bytes or more. Generate one with: openssl rand"
              + " -hex 32");
    }
  }

  /**
   * The origins that may call Baton, normalized to the form of a browser's {@code Origin} header.
   */
  public record Cors(@DefaultValue List<String> origins) {
    public Cors {
      origins =
          origins.stream()
              .map(origin ->
                  origin
                      .strip()
                      .toLowerCase(Locale.ROOT)
                      .replaceFirst("/$", "")
                      .replaceFirst("^(https:.*):443$|^(http:.*):80$", "$1$2"))
              .toList();
      ConfigurationException.require(
          origins.stream()
              .allMatch(origin -> origin.matches("\\*|[a-z][a-z0-9+.-]*://[^/?#*\\s]+")),
          "Each of baton.cors.origins must be a scheme and a host with no path or wildcard, such as"
              + " https://learn.example.com.");
    }
  }

  /**
   * An endpoint that receives completion and points events. It has two secrets during secret
   * rotation.
   */
  public record Webhook(
      @DefaultValue("") String url, @DefaultValue List<String> secret, @Nullable String domainId) {
    public Webhook {
      ConfigurationException.requireValidTenantId("baton.webhooks", domainId);
      ConfigurationException.require(
          isHttpUrl(url) && !URI.create(url).getRawAuthority().contains("@"),
          "Each of baton.webhooks needs a url: an http:// or https:// URL with no user name in"
              + " it.");
      ConfigurationException.require(
          !secret.isEmpty()
              && secret.stream()
                  .allMatch(value ->
                      value.matches(
                          "(whsec_)?([A-Za-z0-9+/]{4}){8,}([A-Za-z0-9+/]{2}(==)?|[A-Za-z0-9+/]{3}=?)?")),
          "Each of baton.webhooks needs a secret: whsec_ and 24 bytes or more in Base64. Generate"
              + " one with: echo whsec_$(openssl rand -base64 32)");
    }
  }

  /**
   * The retention periods of old rows. Null means forever, and a number without a unit means days.
   */
  public record Retention(
      @DurationUnit(ChronoUnit.DAYS) @Nullable Duration detail,
      @DurationUnit(ChronoUnit.DAYS) @Nullable Duration deadDeliveries) {
    public Retention {
      ConfigurationException.require(
          Stream.of(detail, deadDeliveries)
              .filter(Objects::nonNull)
              .allMatch(
                  retentionPeriod -> retentionPeriod.compareTo(RetentionPolicy.MIN_PERIOD) >= 0),
          "Each of baton.retention must be 8d or more, because tokens hold unsaved time for a week."
              + " Note that m means minutes.");
    }
  }

  /**
   * The rate limit per user, the idle timeout per connection, and the memory for task definitions.
   */
  public record Limits(
      @DefaultValue("400") int burst,
      @DefaultValue("20") int perSecond,
      @DefaultValue("75s") Duration idleTimeout,
      @DefaultValue("48MB") DataSize tasksSize,
      @DefaultValue("8MB") DataSize domainTasksSize) {
    public Limits {
      ConfigurationException.require(
          burst > 0 && perSecond > 0 && idleTimeout.toSeconds() >= 1,
          "baton.limits.burst and .per-second must be 1 or more, and .idle-timeout 1s or more.");
      ConfigurationException.require(
          tasksSize.toMegabytes() >= 1 && domainTasksSize.toMegabytes() >= 1,
          "baton.limits.tasks-size and .domain-tasks-size must be 1MB or more.");
    }

    public CatalogLimits toCatalogLimits() {
      return new CatalogLimits(tasksSize.toBytes(), domainTasksSize.toBytes());
    }
  }

  /** Returns {@code url} without trailing slashes, so that a path can be appended to it. */
  private static String normalizePublicUrl(String url) {
    ConfigurationException.require(
        isHttpUrl(url) && url.matches("[!-~&&[^@?#]]+") && url.length() <= MAX_PUBLIC_URL_LENGTH,
        "baton.public-url must be an http:// or https:// URL of at most "
            + MAX_PUBLIC_URL_LENGTH
            + " ASCII characters, with no user name, query or fragment, such as"
            + " https://learn.example.com/rewards.");
    return url.replaceFirst("/+$", "");
  }

  private static boolean hasMinimumSecretLength(String secret) {
    return secret.getBytes(UTF_8).length >= MIN_SECRET_BYTES;
  }

  private static boolean isHttpUrl(String url) {
    try {
      // URI.getHost() is not used, because it returns null for a host name with an underscore.
      return url.matches("https?://([^/?#]*@)?([\\w.-]+|\\[.+])(:\\d{1,5})?([/?#].*)?")
          && new URI(url).isAbsolute();
    } catch (URISyntaxException e) {
      return false;
    }
  }
}
