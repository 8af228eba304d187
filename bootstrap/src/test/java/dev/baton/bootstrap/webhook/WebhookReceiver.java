package dev.baton.bootstrap.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.baton.web.in.http.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import tools.jackson.databind.JsonNode;

/** A webhook endpoint on loopback that records requests and responds with a configurable status. */
public final class WebhookReceiver implements AutoCloseable {
  /** A pseudo-status that closes the connection without a response. */
  static final int DISCONNECT = -1;

  /** A pseudo-status that starts a 200 response and never completes it. */
  static final int STALL = -2;

  private final String secret =
      "whsec_" + Base64.getEncoder().encodeToString(UUID.randomUUID().toString().getBytes(UTF_8));
  private final List<RecordedRequest> requests = new CopyOnWriteArrayList<>();
  private final ExecutorService executor = Executors.newCachedThreadPool();
  private final HttpServer server;
  private volatile CompletableFuture<Integer> status = CompletableFuture.completedFuture(200);

  volatile String retryAfter = "0";

  /** A received request. */
  public record RecordedRequest(String path, Map<String, String> headers, String body) {
    public JsonNode json() {
      return Json.MAPPER.readTree(body);
    }

    String id() {
      return headers.get("webhook-id");
    }
  }

  public WebhookReceiver() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 200);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(executor);
    server.createContext("/", this::handleRequest);
    server.start();
  }

  /**
   * Returns the arguments that configure {@code receivers} in Baton, followed by {@code
   * extraArguments}.
   */
  public static String[] buildArguments(List<WebhookReceiver> receivers, String... extraArguments) {
    List<String> arguments = new ArrayList<>();
    for (int i = 0; i < receivers.size(); i++) {
      WebhookReceiver receiver = receivers.get(i);
      arguments.add(
          "--baton.webhooks["
              + i
              + "].url=http://127.0.0.1:"
              + receiver.getPort()
              + "/private-path");
      arguments.add("--baton.webhooks[" + i + "].secret=" + receiver.secret);
    }
    arguments.addAll(List.of(extraArguments));
    return arguments.toArray(String[]::new);
  }

  /** Responds to the held requests, and to all later ones, with {@code statusCode}. */
  public WebhookReceiver respondWith(int statusCode) {
    CompletableFuture<Integer> held = status;
    status = CompletableFuture.completedFuture(statusCode);
    held.complete(statusCode);
    return this;
  }

  /** Blocks requests until the next call of {@link #respondWith}. */
  void holdRequests() {
    status = new CompletableFuture<>();
  }

  String getSecret() {
    return secret;
  }

  public int getPort() {
    return server.getAddress().getPort();
  }

  public List<RecordedRequest> getRequestsFor(String user) {
    return requests.stream().filter(request -> request.body().contains(user)).toList();
  }

  /**
   * Waits for {@code count} requests that mention {@code user}, and asserts that there are no more.
   */
  public List<RecordedRequest> awaitRequestsFor(String user, int count) {
    await().atMost(Duration.ofMinutes(1)).until(() -> getRequestsFor(user).size() >= count);
    assertThat(getRequestsFor(user)).hasSize(count);
    return getRequestsFor(user);
  }

  List<String> getPaths() {
    return requests.stream().map(RecordedRequest::path).distinct().toList();
  }

  @Override
  public void close() {
    respondWith(DISCONNECT);
    server.stop(0);
    executor.shutdown();
  }

  private void handleRequest(HttpExchange exchange) throws IOException {
    Map<String, String> headers = new HashMap<>();
    exchange
        .getRequestHeaders()
        .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values.get(0)));
    // Read before recording: a test that sees this request may immediately set the next status.
    CompletableFuture<Integer> responseStatus = status;
    requests.add(
        new RecordedRequest(
            exchange.getRequestURI().getPath(),
            headers,
            new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
    int code = responseStatus.join();
    if (code == STALL) {
      exchange.sendResponseHeaders(200, 2);
      exchange.getResponseBody().write('{');
      exchange.getResponseBody().flush();
      return;
    }
    if (code != DISCONNECT) {
      exchange.getResponseHeaders().set("Retry-After", retryAfter);
      exchange.getResponseHeaders().set("Location", "/elsewhere");
      exchange.sendResponseHeaders(code, -1);
    }
    exchange.close();
  }
}
