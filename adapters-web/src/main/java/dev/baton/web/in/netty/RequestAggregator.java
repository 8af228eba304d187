package dev.baton.web.in.netty;

import dev.baton.web.in.security.ApiKeyRegistry;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.DecoderResult;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.TooLongHttpContentException;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates each request with its body. An oversized request is forwarded immediately with a
 * failed decoder result.
 */
final class RequestAggregator extends HttpObjectAggregator {
  private static final int MAX_BODY_BYTES = 64 * 1024;
  private static final int MAX_BULK_BYTES = 2 * 1024 * 1024;
  private static final Pattern BULK_URI = Pattern.compile("/api/admin/(imports|tasks)($|\\?)");

  private final Predicate<HttpRequest> isSelected;

  private RequestAggregator(int maxBodyBytes, Predicate<HttpRequest> isSelected) {
    super(maxBodyBytes);
    this.isSelected = isSelected;
  }

  static RequestAggregator forAllRequests() {
    return new RequestAggregator(MAX_BODY_BYTES, _ -> true);
  }

  /**
   * Returns an aggregator for imports and batches of tasks. Their larger limit needs an API key, so
   * that anonymous requests cannot use that much memory.
   */
  static RequestAggregator forBulkRequests(ApiKeyRegistry apiKeys) {
    return new RequestAggregator(
        MAX_BULK_BYTES,
        request ->
            BULK_URI.matcher(request.uri()).find()
                && apiKeys.isKnownCredential(request.headers().get(HttpHeaderNames.AUTHORIZATION)));
  }

  @Override
  protected boolean isStartMessage(HttpObject message) {
    return message instanceof HttpRequest request && isSelected.test(request);
  }

  /** Suppresses both "100 Continue" and Netty's empty 413 response for an oversized body. */
  @Override
  protected @Nullable Object newContinueResponse(
      HttpMessage message, int maxLength, ChannelPipeline pipeline) {
    return isContentLengthInvalid(message, maxLength)
        ? null
        : super.newContinueResponse(message, maxLength, pipeline);
  }

  @Override
  protected void handleOversizedMessage(ChannelHandlerContext context, HttpMessage oversized) {
    HttpMessage failedRequest =
        new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.POST, "/");
    failedRequest.setDecoderResult(DecoderResult.failure(new TooLongHttpContentException()));
    context.fireChannelRead(failedRequest);
  }
}
