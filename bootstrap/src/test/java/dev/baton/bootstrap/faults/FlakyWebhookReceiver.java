package dev.baton.bootstrap.faults;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A webhook endpoint that rejects the first delivery attempt of one in {@code rejectOneIn} events.
 */
public final class FlakyWebhookReceiver implements AutoCloseable {
  public static final String SECRET = "whsec_YS13ZWJob29rLXNlY3JldC1mb3ItdGVzdHMtb25seSE=";

  private final HttpServer server;
  private final int rejectOneIn;
  private final Set<String> seenIds = ConcurrentHashMap.newKeySet();
  private final Map<String, JsonNode> accepted = new ConcurrentHashMap<>();
  private final AtomicInteger duplicateCount = new AtomicInteger();

  public FlakyWebhookReceiver(int rejectOneIn) throws IOException {
    this.rejectOneIn = rejectOneIn;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
    server.createContext("/", this::handleRequest);
    server.start();
  }

  /**
   * Returns the arguments that configure this endpoint in Baton, followed by {@code
   * extraArguments}.
   */
  public String[] buildArguments(String... extraArguments) {
    return Stream.concat(
            Stream.of(
                "--baton.webhooks[0].url=http://127.0.0.1:"
                    + server.getAddress().getPort()
                    + "/hook?key="
                    + SECRET,
                "--baton.webhooks[0].secret=" + SECRET),
            Stream.of(extraArguments))
        .toArray(String[]::new);
  }

  /** Returns the accepted events, one per {@code webhook-id}. */
  public List<JsonNode> getEvents() {
    return List.copyOf(accepted.values());
  }

  int getDuplicateCount() {
    return duplicateCount.get();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void handleRequest(HttpExchange exchange) throws IOException {
    try (exchange) {
      String id = exchange.getRequestHeaders().getFirst("webhook-id");
      JsonNode webhookEvent =
          JsonMapper.shared().readTree(exchange.getRequestBody().readAllBytes());
      boolean rejected = seenIds.add(id) && seenIds.size() % rejectOneIn == 0;
      if (!rejected && accepted.put(id, webhookEvent) != null) {
        duplicateCount.incrementAndGet();
      }
      exchange.sendResponseHeaders(rejected ? 500 : 204, -1);
    }
  }
}
