package dev.baton.web.in.netty;

import dev.baton.web.in.security.ApiKeyRegistry;
import io.netty.channel.ChannelHandler;
import io.netty.handler.codec.http.cors.CorsConfig;
import io.netty.handler.timeout.IdleStateHandler;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import reactor.netty.NettyPipeline;
import reactor.netty.http.server.HttpServer;

/** Adds this package's handlers to the Netty pipeline, before all routes. */
public final class PipelineCustomizer implements NettyServerCustomizer {
  private final Optional<CorsConfig> corsConfig;
  private final Duration idleTimeout;
  private final BasePath basePath;
  private final ApiKeyRegistry apiKeys;

  public PipelineCustomizer(
      List<String> origins, Duration idleTimeout, BasePath basePath, ApiKeyRegistry apiKeys) {
    this.apiKeys = apiKeys;
    this.basePath = basePath;
    this.corsConfig =
        origins.isEmpty() ? Optional.empty() : Optional.of(PathCorsHandler.createConfig(origins));
    this.idleTimeout = idleTimeout;
  }

  @Override
  public HttpServer apply(HttpServer server) {
    return server.doOnChannelInit((observer, channel, address) -> {
      Consumer<ChannelHandler> addHandler =
          handler -> channel.pipeline().addBefore(NettyPipeline.HttpTrafficHandler, null, handler);
      corsConfig.map(config -> new PathCorsHandler(config, basePath)).ifPresent(addHandler);
      addHandler.accept(RequestAggregator.forBulkRequests(apiKeys));
      addHandler.accept(RequestAggregator.forAllRequests());
      // This handler receives only complete requests, so partial data does not reset the idle
      // timeout.
      addHandler.accept(new IdleStateHandler(0, 0, idleTimeout.toMillis(), TimeUnit.MILLISECONDS));
      addHandler.accept(new RequestValidationHandler());
    });
  }
}
