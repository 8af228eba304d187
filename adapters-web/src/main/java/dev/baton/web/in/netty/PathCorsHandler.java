package dev.baton.web.in.netty;

import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.cors.CorsConfig;
import io.netty.handler.codec.http.cors.CorsConfigBuilder;
import io.netty.handler.codec.http.cors.CorsHandler;
import java.time.Duration;
import java.util.List;

/**
 * Allows the configured origins to load the client and call the user routes. Cookies are never
 * used.
 */
final class PathCorsHandler extends CorsHandler {

  private final BasePath basePath;

  PathCorsHandler(CorsConfig config, BasePath basePath) {
    super(config);
    this.basePath = basePath;
  }

  static CorsConfig createConfig(List<String> origins) {
    return (origins.contains("*")
            ? CorsConfigBuilder.forAnyOrigin()
            : CorsConfigBuilder.forOrigins(origins.toArray(String[]::new)))
        .allowedRequestMethods(HttpMethod.GET, HttpMethod.POST)
        // Allow any header, because tracing tools add their own. The wildcard excludes
        // authorization.
        .allowedRequestHeaders("authorization", "*")
        .exposeHeaders("retry-after")
        .maxAge(Duration.ofHours(2).toSeconds())
        .build();
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) throws Exception {
    if (message instanceof HttpRequest request) {
      if (!request.uri().startsWith(basePath.resolvePath("/api/growth/"))
          && !request.uri().startsWith(basePath.resolvePath("/baton"))) {
        request.headers().remove(HttpHeaderNames.ORIGIN);
      } else if (request.method().equals(HttpMethod.OPTIONS)) {
        // Reactor never receives a preflight, so it would not trigger the read of the next request.
        context.read();
      }
    }
    super.channelRead(context, message);
  }
}
