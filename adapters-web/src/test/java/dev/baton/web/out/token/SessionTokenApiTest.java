package dev.baton.web.out.token;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.nimbusds.jose.crypto.MACVerifier;
import com.nimbusds.jwt.SignedJWT;
import dev.baton.web.support.AbstractWebTest;
import dev.baton.web.support.ApiResponse;
import dev.baton.web.support.WebTestServer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SessionTokenApiTest extends AbstractWebTest {
  @Test
  void issuesStandardJwtThatAnotherLibraryVerifies() throws Exception {
    ApiResponse start = user.startSession("case-view-daily");
    clock.advance(9068);

    SignedJWT token = SignedJWT.parse(user.sendHeartbeat(start).getText("session_id"));

    assertThat(token.verify(new MACVerifier(WebTestServer.SIGNING_KEY))).isTrue();
    assertThat(token.getHeader().toJSONObject())
        .containsOnlyKeys("alg", "typ", "kid")
        .contains(entry("alg", "HS256"), entry("typ", "baton+jwt"));
    assertThat(token.getPayload().toJSONObject())
        .hasSize(9)
        .containsKeys("nonce", "s")
        .containsAllEntriesOf(
            Map.of(
                "accumulated_ms",
                9068L,
                "case_id",
                "case-1",
                "domain_id",
                "default",
                "iam_id",
                iamId,
                "last_beat_at",
                clock.millis(),
                "task_key",
                "case-view-daily",
                "exp",
                clock.millis() / 1000 + 1800));
  }

  @Test
  void keepsTokenSmallAndTotalExactOver2000Pauses() {
    String task =
        user.defineTask("{'evaluator':'dwell','period':'ONCE','points':1,'need_seconds':9000}");
    ApiResponse response = user.startSession(task);

    for (int pause = 0; pause < 2000; pause++) {
      clock.advance(1001);
      response = user.sendHeartbeat(response).assertOk();
      assertThat(response.getText("session_id")).hasSizeLessThan(2000);
      clock.advance(3000);
      response = user.sendHeartbeat(response, "resume", true).assertOk();
    }

    assertThat(response.getLong("accumulated_ms")).isEqualTo(2_002_000);
    user.sendHeartbeat(response, "save", true).assertOk();
    assertThat(user.get("/api/growth/tasks/" + task).getLong("elapsed_seconds")).isEqualTo(2002);
  }

  @Test
  void keepsTokenSmallForThreeHourVideoIn540Segments() {
    String task =
        user.defineTask(
            "{'evaluator':'coverage','period':'ONCE','points':1,'cases':['case-1'],'duration_seconds':10800,'need_percent':100}");
    List<Integer> segments = new ArrayList<>(IntStream.range(0, 540).boxed().toList());
    Collections.shuffle(segments, new Random(1));
    ApiResponse response = user.startSession(task);

    for (int watchedCount = 1; watchedCount <= 540; watchedCount++) {
      long from = segments.get(watchedCount - 1) * 20_000L;
      clock.advance(700);
      response =
          user.sendHeartbeat(response, "resume", true, "readings", Map.of("position_ms", from))
              .assertOk();
      clock.advance(10_000);
      response =
          user.sendHeartbeat(response, "readings", Map.of("position_ms", from + 20_000)).assertOk();

      assertThat(response.getText("session_id")).hasSizeLessThan(2000);
      assertThat(response.getLong("progress/current")).isLessThanOrEqualTo(watchedCount * 20_000L);
    }

    assertThat(response.getText("outcome")).isEqualTo("completed");
  }
}
