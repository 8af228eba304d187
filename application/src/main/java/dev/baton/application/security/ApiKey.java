package dev.baton.application.security;

import dev.baton.domain.error.BusinessRuleException;
import java.util.Locale;
import java.util.Optional;

/**
 * An API key of the host's backend or of a console user.
 *
 * <p>The subclass represents the key's scope, so a use case declares the scope that it requires
 * through its parameter type. The base class can only read metrics. {@link TenantIsolation} limits
 * the data that the key can access.
 */
public sealed class ApiKey implements Caller {
  /** The scope of a key. Each scope includes the permissions of the previous one. */
  public enum Scope {
    METRICS,
    READ,
    WRITE,
    ADMIN
  }

  /** Reads tasks and records. */
  public static sealed class Reader extends ApiKey {
    private Reader(String name, Scope scope, Optional<String> tenantId) {
      super(name, scope, tenantId);
    }
  }

  /** Also reports events, changes points and waives tasks. */
  public static sealed class Writer extends Reader {
    private Writer(String name, Scope scope, Optional<String> tenantId) {
      super(name, scope, tenantId);
    }
  }

  /** Also edits tasks, erases user data, and manages failed webhook deliveries. */
  public static final class Admin extends Writer {
    private Admin(String name, Scope scope, Optional<String> tenantId) {
      super(name, scope, tenantId);
    }
  }

  private final String name;
  private final Scope scope;
  private final Optional<String> tenantId;

  private ApiKey(String name, Scope scope, Optional<String> tenantId) {
    this.name = name;
    this.scope = scope;
    this.tenantId = tenantId;
  }

  public static ApiKey of(String name, Scope scope, Optional<String> tenantId) {
    return switch (scope) {
      case METRICS -> new ApiKey(name, scope, tenantId);
      case READ -> new Reader(name, scope, tenantId);
      case WRITE -> new Writer(name, scope, tenantId);
      case ADMIN -> new Admin(name, scope, tenantId);
    };
  }

  public String name() {
    return name;
  }

  public Scope scope() {
    return scope;
  }

  /** Returns the tenant that this key is bound to, if any. */
  public Optional<String> tenantId() {
    return tenantId;
  }

  public TenantIsolation tenantIsolation() {
    return new TenantIsolation(name, tenantId);
  }

  public <K extends ApiKey> K requireScope(Class<K> requiredType) {
    if (!requiredType.isInstance(this)) {
      throw new BusinessRuleException.ForbiddenException(
          "The key '"
              + name
              + "' has the scope "
              + scope.name().toLowerCase(Locale.ROOT)
              + ", which does not allow this.");
    }
    return requiredType.cast(this);
  }
}
