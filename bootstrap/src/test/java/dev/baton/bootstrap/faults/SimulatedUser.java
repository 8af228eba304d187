package dev.baton.bootstrap.faults;

import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Completes tasks sequentially, on random nodes and over an unreliable connection: it duplicates
 * tabs, repeats requests and disconnects. It computes independently which time spans each token
 * holds.
 */
final class SimulatedUser {
  static final int TASK_COUNT = 40;
  static final long REQUIRED_MS = 4000;
  static final long MAX_GAP_MS = 15_000;
  static final long POINTS = 10;

  /** A session token, and the time spans credited to its session. */
  private record Tab(
      String token, long lastHeartbeatAt, List<AcknowledgedWrites.TimeSpan> creditedSpans) {}

  private final String userId;
  private final List<ApiClient> nodes;
  private final AcknowledgedWrites acknowledged;
  private final Random random;
  private final List<Tab> tabs = new ArrayList<>();
  private int taskIndex;
  private int adjustmentIndex;

  SimulatedUser(int userIndex, List<ApiClient> nodes, AcknowledgedWrites acknowledged) {
    this.userId = "user-" + userIndex;
    this.nodes = nodes;
    this.acknowledged = acknowledged;
    this.random = new Random(userIndex);
  }

  void runWhile(BooleanSupplier running) {
    while (running.getAsBoolean() && taskIndex < TASK_COUNT) {
      sleep(500 + random.nextInt(2000));
      if (tabs.isEmpty()) {
        startSession();
      } else if (drawOneIn(8)) {
        adjustPoints();
      } else {
        sendHeartbeat(random.nextInt(tabs.size()));
      }
    }
  }

  void readFinalProgress() {
    ApiResponse reply =
        pickRandomNode().asBackend().get("/api/admin/users/" + userId + "/progress?limit=500");
    for (JsonNode item : reply.parseJson().path("items")) {
      acknowledged.finalProgress.put(
          new AcknowledgedWrites.UserTask(userId, item.get("task_key").asString()),
          item.at("/progress/current").longValue());
    }
  }

  private void startSession() {
    post(
            pickRandomNode().asUser(userId),
            "/api/growth/tasks/" + getUserTask().task() + "/sessions",
            Map.of("case_id", "case-1"))
        .filter(reply -> reply.status() == 200)
        .ifPresent(reply -> {
          acknowledged.firstStart.putIfAbsent(getUserTask(), reply.getLong("server_time"));
          tabs.add(new Tab(reply.getText("session_id"), reply.getLong("server_time"), List.of()));
        });
  }

  private void sendHeartbeat(int index) {
    Tab tab = tabs.get(index);
    if (tabs.size() < 3 && drawOneIn(10)) {
      acknowledged.incrementCounter("forks");
      tabs.add(tab);
    }
    boolean save = drawOneIn(3);
    boolean resume = drawOneIn(10);
    Optional<ApiResponse> response =
        post(
            pickRandomNode(),
            "/api/growth/sessions/-/heartbeat",
            Map.of("session_id", tab.token(), "save", save, "resume", resume));
    if (response.isEmpty() || !response.get().parseJson().has("session_id")) {
      return;
    }
    ApiResponse reply = response.get();
    Tab next = advanceTab(tab, reply.getText("session_id"), resume);
    tabs.set(index, next);
    boolean done = reply.parseJson().path("today_status").asString("").equals("done");
    if (reply.status() == 200 && (save || done)) {
      acknowledged.savedSpans.addAll(next.creditedSpans());
    }
    if (done) {
      acknowledged.awards.add(
          new AcknowledgedWrites.Award(getUserTask(), reply.getLong("completed_at")));
      tabs.remove(index);
      // The other tabs may still save, and must receive the same award.
      if (tabs.isEmpty()) {
        taskIndex++;
      }
    }
  }

  private Tab advanceTab(Tab tab, String token, boolean resume) {
    acknowledged.keyIds.add(decodeJwtPart(token, 0).get("kid").asString());
    long heartbeatAt = decodeJwtPart(token, 1).get("last_beat_at").longValue();
    List<AcknowledgedWrites.TimeSpan> creditedSpans = new ArrayList<>(tab.creditedSpans());
    if (!resume
        && heartbeatAt > tab.lastHeartbeatAt()
        && heartbeatAt - tab.lastHeartbeatAt() <= MAX_GAP_MS) {
      creditedSpans.add(
          new AcknowledgedWrites.TimeSpan(getUserTask(), tab.lastHeartbeatAt(), heartbeatAt));
    }
    return new Tab(token, heartbeatAt, creditedSpans);
  }

  /**
   * Sends a point adjustment whose reason is its idempotency key, so that the checker can count the
   * resulting ledger entries.
   */
  void adjustPoints() {
    AcknowledgedWrites.Adjustment adjustment =
        new AcknowledgedWrites.Adjustment(
            userId, "change-" + adjustmentIndex++, drawOneIn(2) ? 5 : -7);
    ApiClient backend =
        pickRandomNode().asBackend().withHeader("Idempotency-Key", adjustment.key());
    String path = "/api/admin/users/" + userId + "/points";
    Object body = Map.of("amount", adjustment.amount(), "reason", adjustment.key());
    if (drawOneIn(3)) {
      sendAndDisconnect(backend, path, body);
      acknowledged.abandonedAdjustments.add(adjustment);
    } else if (post(backend, path, body).filter(reply -> reply.status() == 200).isPresent()) {
      acknowledged.adjustments.add(adjustment);
    }
  }

  /**
   * Sends a POST request. One time in five, it first sends a duplicate to a random node and
   * disconnects, so that the two requests race.
   */
  private Optional<ApiResponse> post(ApiClient api, String path, Object body) {
    if (drawOneIn(5)) {
      sendAndDisconnect(new ApiClient(pickRandomNode().baseUri(), api.headers()), path, body);
    }
    try {
      ApiResponse reply = api.post(path, body);
      acknowledged.incrementCounter("status " + reply.status());
      if (!Set.of(200, 409, 503).contains(reply.status())) {
        acknowledged.unexpectedResponses.add(path + ": " + reply.body());
      }
      return Optional.of(reply);
    } catch (UncheckedIOException e) {
      acknowledged.incrementCounter("no response");
      return Optional.empty();
    }
  }

  /**
   * Sends the request, waits for about the duration of a commit, and then resets the connection.
   */
  private void sendAndDisconnect(ApiClient api, String path, Object body) {
    try (Socket socket = RawHttpRequest.send(api, "POST", path, body)) {
      socket.setSoLinger(true, 0);
      sleep(random.nextInt(20));
      acknowledged.incrementCounter("hang-ups");
    } catch (IOException e) {
      acknowledged.incrementCounter("no response");
    }
  }

  private AcknowledgedWrites.UserTask getUserTask() {
    return new AcknowledgedWrites.UserTask(userId, "read-" + taskIndex);
  }

  private ApiClient pickRandomNode() {
    return nodes.get(random.nextInt(nodes.size()));
  }

  private boolean drawOneIn(int bound) {
    return random.nextInt(bound) == 0;
  }

  private static JsonNode decodeJwtPart(String jwt, int index) {
    return JsonMapper.shared().readTree(Base64.getUrlDecoder().decode(jwt.split("\\.", -1)[index]));
  }

  static void sleep(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
