package dev.baton.bootstrap.benchmark;

import static dev.baton.bootstrap.benchmark.Measurements.printRow;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.baton.bootstrap.support.Jar;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Measures peak-load scenarios. Each runs on a new jar with H2, which shares both cores with the
 * clients.
 */
class HeavyDaysBenchmark {
  private static final String LESSON =
      "{'evaluator':'dwell','period':'DAILY','points':1,'need_seconds':9000%s}";

  @AutoClose private final TestDatabase database = TestDatabase.createH2();

  @Test
  void measuresFiveThousandStartsInFiveSecondsOnColdNode() {
    try (Jar jar = startJar()) {
      AsyncClient client = new AsyncClient(jar.api());
      String task = jar.api().defineTask(LESSON.formatted(""));
      List<String> jwts =
          IntStream.range(0, 5000)
              .mapToObj(i -> ApiClient.signJwt(ApiClient.createClaims("user-" + i)))
              .toList();
      AtomicBoolean finished = new AtomicBoolean();
      LongAccumulator maxLatencyMs = new LongAccumulator(Math::max, 0);
      LongAdder uncreditedCount = new LongAdder();
      var heartbeatLoops =
          startStaggered(
              client.startSessions(208, task),
              (token, delay) ->
                  client.sendHeartbeats(
                      token,
                      delay / 5,
                      1000,
                      false,
                      (reply, latencyMs) -> {
                        maxLatencyMs.accumulate(latencyMs);
                        uncreditedCount.add(reply.body().contains("\"credited\"") ? 0 : 1);
                        return !finished.get();
                      }));
      int initialLogLength = jar.readOutput().length();

      List<ApiResponse> starts =
          joinAll(
              startStaggered(
                  jwts,
                  (jwt, delay) ->
                      AsyncClient.completeAfter(delay)
                          .thenCompose(ignored -> client.startSession(jwt, task))));
      finished.set(true);
      joinAll(heartbeatLoops);

      printRow(
          "Rush",
          "starts by status "
              + starts.stream().collect(groupingBy(ApiResponse::status, counting())),
          "log bytes " + (jar.readOutput().length() - initialLogLength),
          "longest beat ms " + maxLatencyMs,
          "beats not credited " + uncreditedCount);
    }
  }

  @Test
  void measuresSavesDuringImportWithFifteenHundredRequestsInFlight() {
    try (Jar jar = startJar()) {
      AsyncClient client = new AsyncClient(jar.api());
      jar.api()
          .defineTask(
              "{'evaluator':'count','period':'ONCE','points':1,'event':'passed','need_count':1}");
      List<String> tokens = client.startSessions(208, jar.api().defineTask(LESSON.formatted("")));
      CompletableFuture<Void> finished = AsyncClient.completeAfter(15_000);
      Map<Integer, Long> saves = new ConcurrentHashMap<>();
      Map<Integer, Long> events = new ConcurrentHashMap<>();

      var imports =
          Stream.generate(() -> importUntil(finished, client, events)).limit(1500).toList();
      joinAll(
          startStaggered(
              tokens,
              (token, delay) ->
                  client.sendHeartbeats(
                      token,
                      delay,
                      2000,
                      true,
                      (reply, latencyMs) ->
                          saves.merge(reply.status(), 1L, Long::sum) > 0 && !finished.isDone())));
      joinAll(imports);

      printRow("Import", "saves by status " + saves, "events by status " + events);
    }
  }

  /**
   * Uses a zone offset with second precision to place a real midnight about 30 seconds from now.
   */
  @ParameterizedTest
  @ValueSource(strings = {"closes_at", "midnight"})
  void measuresFourThousandSessionsCrossingBoundary(String boundary) {
    Instant end = Instant.now().truncatedTo(ChronoUnit.SECONDS).plusSeconds(35);
    int offsetSeconds = Math.floorMod(-end.getEpochSecond() + 43_200, 86_400) - 43_200;
    boolean closes = boundary.equals("closes_at");
    try (Jar jar =
        startJar(
            "--baton.zone="
                + ZoneOffset.ofTotalSeconds(closes ? offsetSeconds / 2 + 60 : offsetSeconds))) {
      AsyncClient client = new AsyncClient(jar.api());
      List<String> tokens =
          client.startSessions(
              4000,
              jar.api()
                  .defineTask(
                      LESSON.formatted(
                          ",'max_gap_ms':60000" + (closes ? ",'closes_at':'" + end + "'" : ""))));
      assertThat(Instant.now()).as("time at which all sessions had started").isBefore(end);
      LongAdder unsavedCount = new LongAdder();

      joinAll(
          startStaggered(
              tokens,
              (token, delay) ->
                  client.sendHeartbeats(
                      token,
                      delay,
                      5000,
                      false,
                      (reply, latencyMs) -> {
                        if (reply.status() == 200
                            && reply.getLong("server_time") <= end.toEpochMilli()) {
                          return true;
                        }
                        // After a save, the session either gets 409 for the closed task or
                        // accumulates time in the new day.
                        boolean saved =
                            reply.status() == 409
                                || (!closes
                                    && reply.status() == 200
                                    && reply.getLong("accumulated_ms") > 0);
                        unsavedCount.add(!saved && reply.status() == 200 ? 1 : 0);
                        return !saved && Instant.now().isBefore(end.plusSeconds(120));
                      })));

      printRow(
          boundary,
          "all saved after ms " + Duration.between(end, Instant.now()).toMillis(),
          "heartbeats reported as credited but not saved " + unsavedCount);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void measuresWebhookRateWithUnansweredRequests(int percent) throws IOException {
    AtomicLong calls = new AtomicLong();
    HttpServer receiver =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 200);
    receiver.createContext(
        "/",
        exchange -> {
          exchange.getRequestBody().readAllBytes();
          if (calls.incrementAndGet() % 100 >= percent) {
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
          }
        });
    try (Jar jar =
        startJar(
            "--baton.webhooks[0].url=http://127.0.0.1:" + receiver.getAddress().getPort(),
            "--baton.webhooks[0].secret=whsec_" + "A".repeat(32))) {
      receiver.start();
      AsyncClient client = new AsyncClient(jar.api());
      jar.api()
          .defineTask(
              "{'evaluator':'count','period':'ONCE','points':1,'event':'passed','need_count':1}");
      CompletableFuture<Void> finished = AsyncClient.completeAfter(20_000);
      joinAll(
          Stream.generate(() -> importUntil(finished, client, new ConcurrentHashMap<>()))
              .limit(2)
              .toList());
      printRow("Webhooks, " + percent + "% unanswered", "calls a second " + calls.get() / 20);
    } finally {
      receiver.stop(0);
    }
  }

  private Jar startJar(String... settings) {
    return Jar.start(
        database,
        Stream.concat(Stream.of("-XX:TieredStopAtLevel=4"), Stream.of(settings))
            .toArray(String[]::new));
  }

  /**
   * Sends events sequentially until {@code finished} completes, with a 1 s backoff after a
   * rejection.
   */
  private static CompletableFuture<Void> importUntil(
      CompletableFuture<Void> finished, AsyncClient client, Map<Integer, Long> statuses) {
    return client
        .post(
            "/api/admin/events",
            ApiClient.API_KEY,
            Map.of("event_id", "1", "name", "passed", "iam_id", ApiClient.generateName("imported")))
        .thenCompose(reply -> {
          statuses.merge(reply.status(), 1L, Long::sum);
          return finished.isDone()
              ? finished
              : AsyncClient.completeAfter(reply.status() == 200 ? 0 : 1000)
                  .thenCompose(ignored -> importUntil(finished, client, statuses));
        });
  }

  /**
   * Calls {@code starter} for each of {@code inputs}, with delays distributed evenly over five
   * seconds.
   */
  private static <T> List<CompletableFuture<T>> startStaggered(
      List<String> inputs, BiFunction<String, Long, CompletableFuture<T>> starter) {
    return IntStream.range(0, inputs.size())
        .mapToObj(i -> starter.apply(inputs.get(i), 5000L * i / inputs.size()))
        .toList();
  }

  private static <T> List<T> joinAll(List<CompletableFuture<T>> calls) {
    return calls.stream().map(CompletableFuture::join).toList();
  }
}
