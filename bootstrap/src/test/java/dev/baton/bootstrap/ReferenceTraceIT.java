package dev.baton.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.bootstrap.support.SharedNodeTestBase;
import dev.baton.web.in.http.Json;
import dev.baton.web.support.ApiResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;

/**
 * Replays the two reference clients that define the protocol, using only its three original
 * endpoints.
 */
class ReferenceTraceIT extends SharedNodeTestBase {
  private static final String TASK_PATH = "/api/growth/tasks/case-view-daily";

  @Test
  void awardsOnceWhenClientSendsLatestToken() {
    assertThat(Json.MAPPER.convertValue(user.get(TASK_PATH).assertOk().parseJson(), Object.class))
        .asInstanceOf(InstanceOfAssertFactories.MAP)
        .containsAllEntriesOf(
            Map.of(
                "task_key",
                "case-view-daily",
                "evaluator",
                "dwell",
                "period",
                "DAILY",
                "points_hint",
                10,
                "need_seconds",
                30,
                "max_gap_ms",
                15_000,
                "today_status",
                "todo",
                "elapsed_seconds",
                0));
    ApiResponse reply = startSession();
    assertThat(
            List.of(
                reply.getLong("need_seconds"),
                reply.getLong("max_gap_ms"),
                reply.getLong("server_time")))
        .containsExactly(30L, 15_000L, clock.millis());

    List<ApiResponse> heartbeats = new ArrayList<>();
    for (long gapMs : List.of(9068, 9060, 9059, 9059)) {
      reply = sendHeartbeat(reply, gapMs);
      heartbeats.add(reply);
    }

    assertThat(heartbeats)
        .extracting(heartbeat -> heartbeat.getLong("accumulated_ms"))
        .containsExactly(9068L, 18_128L, 27_187L, 36_246L);
    assertThat(heartbeats)
        .extracting(heartbeat -> heartbeat.getLong("credited_ms"))
        .containsExactly(9068L, 9060L, 9059L, 9059L);
    assertThat(heartbeats)
        .extracting(heartbeat -> heartbeat.getLong("next_beat_in_ms"))
        .containsExactly(5000L, 5000L, 2813L, 5000L);
    assertThat(heartbeats)
        .extracting(heartbeat -> heartbeat.getText("outcome"))
        .containsExactly("credited", "credited", "credited", "completed");
    assertThat(reply.getText("today_status")).isEqualTo("done");
    assertThat(reply.getLong("completed_at")).isEqualTo(clock.millis());
    assertThat(sendHeartbeat(reply, 5000).getText("outcome")).isEqualTo("already_done");
    assertThat(user.get(TASK_PATH).getLong("elapsed_seconds")).isEqualTo(36);
    assertThat(user.getBalance()).isEqualTo(10);
  }

  @Test
  void creditsNothingAndHintsWhenClientResendsFirstToken() {
    ApiResponse first = startSession();

    List<ApiResponse> heartbeats =
        Stream.of(10_070, 10_000, 10_000, 10_000, 10_000)
            .map(gapMs -> sendHeartbeat(first, gapMs))
            .toList();

    assertThat(heartbeats)
        .extracting(heartbeat -> heartbeat.getLong("accumulated_ms"))
        .containsExactly(10_070L, 0L, 0L, 0L, 0L);
    assertThat(heartbeats.subList(1, 5))
        .allSatisfy(heartbeat -> {
          assertThat(heartbeat.getText("outcome")).isEqualTo("gap_exceeded");
          assertThat(heartbeat.getText("hint")).contains("old token");
        });
    assertThat(user.get(TASK_PATH).getText("today_status")).isEqualTo("todo");
    assertThat(user.getBalance()).isZero();
  }

  private ApiResponse startSession() {
    return user.post(TASK_PATH + "/sessions", Map.of("case_id", "c5f78fbd5a5e48d98857520b3c8f6565"))
        .assertOk();
  }

  private ApiResponse sendHeartbeat(ApiResponse previous, long gapMs) {
    clock.advance(gapMs);
    String token = previous.getText("session_id");
    return user.post("/api/growth/sessions/" + token + "/heartbeat", Map.of("session_id", token))
        .assertOk();
  }
}
