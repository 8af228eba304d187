package dev.baton.web.in.http;

import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Creates the JSON responses of all routes. */
public final class JsonResponses {
  private JsonResponses() {}

  public static Mono<ServerResponse> createJsonResponse(Object body) {
    return createJsonResponse(ServerResponse.ok(), body);
  }

  /**
   * Writes the bytes directly, because {@code bodyValue} would look up an encoder on every request.
   */
  public static Mono<ServerResponse> createJsonResponse(
      ServerResponse.BodyBuilder builder, Object body) {
    byte[] json = Json.MAPPER.writeValueAsBytes(body);
    return builder.build((exchange, _) -> {
      ServerHttpResponse response = exchange.getResponse();
      response.getHeaders().setContentType(MediaType.APPLICATION_JSON);
      response.getHeaders().setContentLength(json.length);
      return response.writeWith(Mono.just(response.bufferFactory().wrap(json)));
    });
  }
}
