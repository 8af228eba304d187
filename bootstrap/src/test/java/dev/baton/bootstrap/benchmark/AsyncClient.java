package dev.baton.bootstrap.benchmark;

import dev.baton.application.ConcurrentCalls;
import dev.baton.web.in.http.Json;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** Sends concurrent requests, with one connection per request if necessary. */
record AsyncClient(ApiClient api) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** Sends a POST request. The reply has status 0 if no response was received. */
  CompletableFuture<ApiResponse> post(String path, String bearer, Object body) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(api.baseUri() + path))
            .timeout(Duration.ofSeconds(60))
            .header("Authorization", "Bearer " + bearer)
            .POST(HttpRequest.BodyPublishers.ofByteArray(Json.MAPPER.writeValueAsBytes(body)))
            .build();
    return HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString())
        .handle((reply, failure) ->
            failure == null
                ? new ApiResponse(reply.statusCode(), reply.headers(), reply.body())
                : new ApiResponse(0, null, "{}"));
  }

  CompletableFuture<ApiResponse> startSession(String jwt, String task) {
    return post("/api/growth/tasks/" + task + "/sessions", jwt, Map.of("case_id", "case-1"));
  }

  /**
   * Sends a heartbeat every {@code intervalMs}, as a browser would, while {@code shouldContinue}
   * returns true.
   */
  CompletableFuture<Void> sendHeartbeats(
      String token,
      long initialDelayMs,
      long intervalMs,
      boolean save,
      BiPredicate<ApiResponse, Long> shouldContinue) {
    return completeAfter(initialDelayMs)
        .thenCompose(ignored -> {
          long sentNanos = System.nanoTime();
          return post(
                  "/api/growth/sessions/-/heartbeat",
                  "-",
                  Map.of("session_id", token, "save", save))
              .thenCompose(reply ->
                  shouldContinue.test(reply, (System.nanoTime() - sentNanos) / 1_000_000)
                      ? sendHeartbeats(
                          reply.parseJson().path("session_id").asString(token),
                          intervalMs,
                          intervalMs,
                          save,
                          shouldContinue)
                      : CompletableFuture.completedFuture(null));
        });
  }

  /** Starts sessions for {@code userCount} new users on 16 threads, and returns their tokens. */
  List<String> startSessions(int userCount, String task) {
    return ConcurrentCalls.runAll(
            16,
            workerIndex ->
                IntStream.range(0, userCount / 16)
                    .mapToObj(i ->
                        api.asUser(ApiClient.generateName("reader"))
                            .startSession(task)
                            .assertOk()
                            .getText("session_id"))
                    .toList())
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  static CompletableFuture<Void> completeAfter(long delayMs) {
    return CompletableFuture.runAsync(
        () -> {}, CompletableFuture.delayedExecutor(delayMs, TimeUnit.MILLISECONDS, Runnable::run));
  }
}
