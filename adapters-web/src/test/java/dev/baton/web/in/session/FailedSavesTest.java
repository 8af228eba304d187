package dev.baton.web.in.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.application.model.StorageUnavailableException;
import dev.baton.domain.account.UserId;
import dev.baton.web.in.error.RateLimitExceededException;
import dev.baton.web.in.security.UserRateLimiter;
import dev.baton.web.support.AbstractWebTest;
import dev.baton.web.support.ApiResponse;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tests that after any failed save the client receives a token that retains the credited time. */
class FailedSavesTest extends AbstractWebTest {
  private ApiResponse started;

  @BeforeEach
  void startSession() {
    started =
        user.startSession(
                user.defineTask(
                    "{'evaluator':'dwell','period':'ONCE','points':1,'need_seconds':900}"))
            .assertOk();
    clock.advance(5000);
  }

  @Test
  void returns503WhenStorageIsUnavailable() {
    memory.unavailable = true;
    assertSaveFailsWithoutLosingTime(503, "storage_unavailable");
  }

  @Test
  void returns503WhenQueueIsFull() {
    storageExecutor.delegate =
        task -> {
          throw new StorageUnavailableException();
        };
    assertSaveFailsWithoutLosingTime(503, "storage_unavailable");
  }

  @Test
  void returns503WhenSaveTimesOut() {
    storageExecutor.delegate = task -> {};
    assertSaveFailsWithoutLosingTime(503, "storage_unavailable");
  }

  @Test
  void returns429WhenRateLimitIsExceeded() {
    UserRateLimiter rateLimiter = server.getBean(UserRateLimiter.class);
    assertThatThrownBy(() ->
            IntStream.range(0, 500)
                .forEach(i -> rateLimiter.acquirePermit(new UserId("default", iamId))))
        .isInstanceOf(RateLimitExceededException.class);
    assertSaveFailsWithoutLosingTime(429, "rate_limited");
  }

  @Test
  void ignoresFailedRoutineSaveButReportsFullToken() {
    memory.unavailable = true;
    ApiResponse response = started;
    for (int heartbeat = 0; heartbeat < 61; heartbeat++) {
      response = user.sendHeartbeat(response).assertOk();
      clock.advance(5000);
    }
    for (int pause = 0; pause < 50; pause++) {
      response = user.sendHeartbeat(response, "resume", true);
      clock.advance(1000);
      response = user.sendHeartbeat(response);
      clock.advance(1000);
    }
    assertThat(response.assertProblem(503, "storage_unavailable")).contains("token is full");
  }

  private void assertSaveFailsWithoutLosingTime(int status, String code) {
    ApiResponse rejected = user.sendHeartbeat(started, "save", true);
    assertThat(rejected.assertProblem(status, code)).contains("No time is lost");
    assertThat(rejected.findHeader("retry-after")).hasValue("2");
    assertThat(user.sendHeartbeat(rejected, "resume", true).assertOk().getLong("accumulated_ms"))
        .isEqualTo(5000);
  }
}
