package dev.baton.web.in.netty;

import static java.util.Objects.requireNonNullElse;

import org.springframework.boot.webflux.autoconfigure.WebFluxProperties;
import org.springframework.stereotype.Component;

/** The prefix of all request paths: {@code spring.webflux.base-path}, or the empty string. */
@Component
public final class BasePath {
  private final String prefix;

  public BasePath(WebFluxProperties properties) {
    this.prefix = requireNonNullElse(properties.getBasePath(), "");
  }

  public String resolvePath(String path) {
    return prefix + path;
  }
}
