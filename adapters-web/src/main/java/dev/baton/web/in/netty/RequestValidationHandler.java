package dev.baton.web.in.netty;

import dev.baton.web.in.error.ProblemDetails;
import dev.baton.web.in.error.ProblemEncoder;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.PrematureChannelClosureException;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.timeout.IdleStateEvent;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;

/**
 * Forwards valid requests to Reactor, and closes a connection after a malformed request or an idle
 * timeout.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The connection closes even if the last write fails.
final class RequestValidationHandler extends ChannelInboundHandlerAdapter {
  private boolean hasRejectedRequest;

  /** A connection repeats its {@code Host} header, which then needs no second check. */
  private String lastValidHost = "";

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    FullHttpRequest request = (FullHttpRequest) message;
    if (hasRejectedRequest) {
      request.release();
      return;
    }
    if (isMalformed(request)) {
      // Respond here, because Reactor would log the request path and send no problem body.
      hasRejectedRequest = true;
      request.release();
      rejectRequest(context, createProblem(request));
      return;
    }
    // Reactor expects an HttpRequest followed by a LastHttpContent.
    context.fireChannelRead(
        new DefaultHttpRequest(
            request.protocolVersion(), request.method(), request.uri(), request.headers()));
    context.fireChannelRead(new DefaultLastHttpContent(request.content()));
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof IdleStateEvent) {
      context.close();
    } else {
      context.fireUserEventTriggered(event);
    }
  }

  /**
   * Ignores connections that are closed, reset or timed out, which is routine for mobile clients
   * and is not a server error.
   */
  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    if (cause instanceof PrematureChannelClosureException || cause instanceof IOException) {
      context.close();
    } else {
      context.fireExceptionCaught(cause);
    }
  }

  private boolean isMalformed(FullHttpRequest request) {
    HttpVersion version = request.protocolVersion();
    return request.decoderResult().isFailure()
        || !(version.equals(HttpVersion.HTTP_1_1) || version.equals(HttpVersion.HTTP_1_0))
        || !isValidHost(request.headers().get(HttpHeaderNames.HOST, ""));
  }

  private boolean isValidHost(String host) {
    if (!host.equals(lastValidHost) && HostHeader.isValid(host)) {
      lastValidHost = host;
    }
    return host.equals(lastValidHost);
  }

  private static ProblemDetail createProblem(FullHttpRequest malformedRequest) {
    return malformedRequest.decoderResult().cause() instanceof TooLongFrameException
        ? ProblemDetails.create(
            HttpStatus.CONTENT_TOO_LARGE,
            "too_large",
            "A request may have a first line of 4 KB, headers of 32 KB and a body of 64 KB, or of 2"
                + " MB for an import or a list of tasks.")
        : ProblemDetails.forStatus(HttpStatus.BAD_REQUEST);
  }

  /**
   * Sends {@code problem} and keeps reading for one second before closing, because a client that is
   * still sending would otherwise lose the response.
   */
  private static void rejectRequest(ChannelHandlerContext context, ProblemDetail problem) {
    FullHttpResponse response =
        new DefaultFullHttpResponse(
            HttpVersion.HTTP_1_1,
            HttpResponseStatus.valueOf(problem.getStatus()),
            Unpooled.wrappedBuffer(ProblemEncoder.encodeBody(problem)));
    response
        .headers()
        .set(HttpHeaderNames.CONTENT_TYPE, MediaType.APPLICATION_PROBLEM_JSON_VALUE)
        .setInt(HttpHeaderNames.CONTENT_LENGTH, response.content().readableBytes())
        .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE);
    context.channel().config().setAutoRead(true);
    context.writeAndFlush(response);
    context.executor().schedule(() -> context.close(), 1, TimeUnit.SECONDS);
  }
}
