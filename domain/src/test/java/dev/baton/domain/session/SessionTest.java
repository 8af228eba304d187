package dev.baton.domain.session;

import static dev.baton.domain.TaskFixtures.*;
import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.DomainFixture;
import dev.baton.domain.TestClock;
import dev.baton.domain.evaluator.Readings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tests the time that a heartbeat credits, and when a session has to be saved. */
class SessionTest extends DomainFixture {

  private static final Heartbeat HEARTBEAT = new Heartbeat(false, false, Readings.NONE);

  @BeforeEach
  void defineOneHourDwellTask() {
    defineTask(DWELL_TASK + "need_seconds=3600");
  }

  @Test
  void creditsGapUpToLimitAndNothingAboveIt() {
    SessionClient client = startSession("read").sendHeartbeat(15_000);
    assertThat(List.of(client.outcome, client.credited))
        .containsExactly(HeartbeatOutcome.CREDITED, ofSeconds(15));
    client.sendHeartbeat(15_001);
    assertThat(List.of(client.outcome, client.credited))
        .containsExactly(HeartbeatOutcome.GAP_EXCEEDED, Duration.ZERO);
    assertThat(client.sendResume(1000).outcome).isEqualTo(HeartbeatOutcome.RESUMED);
    assertThat(client.getAccumulatedMs()).isEqualTo(15_000);
  }

  @Test
  void keepsTimeBeforeAndAfterExceededGap() {
    assertThat(
            startSession("read")
                .sendHeartbeat(10_000)
                .sendHeartbeat(600_000)
                .sendHeartbeat(10_000)
                .getAccumulatedMs())
        .isEqualTo(20_000);
  }

  @Test
  void countsUnionOfOverlappingSessions() {
    SessionClient first = startSession("read").sendHeartbeatsFor(600);
    SessionClient second = startSession("read");
    for (int heartbeat = 0; heartbeat < 120; heartbeat++) {
      first.sendHeartbeat(5000);
      second.sendHeartbeat(0);
    }
    first.sendSave(0);

    assertThat(second.sendHeartbeatsFor(600).sendSave(0).getAccumulatedMs())
        .isEqualTo(ofMinutes(30).toMillis());
    assertThat(getSavedTime("read")).isEqualTo(ofMinutes(30));
  }

  @Test
  void countsDuplicateSaveOnce() {
    SessionClient client = startSession("read").sendHeartbeatsFor(595);
    SessionClient duplicate = client.fork();

    client.sendSave(5000);
    duplicate.sendSave(0);

    assertThat(getSavedTime("read")).isEqualTo(ofMinutes(10));
  }

  @Test
  void creditsExactTimeAfterLostResponse() {
    SessionClient client = startSession("read").sendHeartbeat(5000);

    client.fork().sendSave(5000);

    assertThat(client.sendSave(5000).getAccumulatedMs()).isEqualTo(15_000);
  }

  @Test
  void creditsClockSkewAtMostOnce() {
    Session session = startSession("read").session;
    for (int second = 1; second <= 60; second++) {
      session =
          session.applyHeartbeat(HEARTBEAT, TestClock.START.plusSeconds(second + second % 2 * 2));
    }
    assertThat(session.getAccumulatedTime()).isBetween(ofSeconds(60), ofSeconds(62));
  }

  @Test
  void reportsBackwardClockStepAndCreditsNextHeartbeat() {
    SessionClient client = startSession("read").sendHeartbeatsFor(10).sendHeartbeat(-86_400_000);
    assertThat(List.of(client.outcome, client.credited))
        .containsExactly(HeartbeatOutcome.CLOCK_BEHIND, Duration.ZERO);

    client.sendHeartbeat(5000);
    assertThat(List.of(client.outcome, client.credited))
        .containsExactly(HeartbeatOutcome.CREDITED, ofSeconds(5));
    assertThat(client.sendSave(0).getAccumulatedMs()).isEqualTo(5000);
    clock.set(TestClock.START.plusSeconds(60));
    assertThat(getSavedTime("read")).isEqualTo(ofSeconds(10));
  }

  @Test
  void countsRepeatedTimeOnceAndReportsClockBehind() {
    SessionClient client =
        startSession("read")
            .sendHeartbeatsFor(30)
            .sendSave(0)
            .sendHeartbeatsFor(30)
            .sendHeartbeat(-50_000);

    for (int heartbeat = 0; heartbeat < 9; heartbeat++) {
      assertThat(client.sendHeartbeat(5000).outcome).isEqualTo(HeartbeatOutcome.CLOCK_BEHIND);
    }

    assertThat(client.sendHeartbeatsFor(10).outcome).isEqualTo(HeartbeatOutcome.CREDITED);
    assertThat(client.sendSave(0).getAccumulatedMs()).isEqualTo(65_000);
  }

  @Test
  void savesOnlyAfterFiveMinutesOfPendingTime() {
    SessionClient client = startSession("read").sendHeartbeatsFor(295).sendHeartbeat(4999);
    assertThat(saveCount).isZero();
    client.sendHeartbeat(1);
    assertThat(getSavedTime("read")).isEqualTo(ofMinutes(5));
  }

  @Test
  void excludesFailedSaveDurationFromGap() {
    Session before = startSession("read").session;
    Session afterFailure =
        before
            .applyHeartbeat(HEARTBEAT, TestClock.START.plusSeconds(5))
            .recordFailedSave(before, TestClock.START.plusSeconds(8));
    assertThat(
            afterFailure
                .applyHeartbeat(HEARTBEAT, TestClock.START.plusSeconds(23))
                .getAccumulatedTime())
        .hasSeconds(23);
    assertThat(afterFailure.classifyGap(HEARTBEAT, TestClock.START.plusMillis(23_001)))
        .isEqualTo(HeartbeatOutcome.GAP_EXCEEDED);
  }

  @Test
  void schedulesNextHeartbeatAtThirdOfMaxGapOrAtTarget() {
    defineTask(DWELL_TASK);
    SessionClient client = startSession("read");

    assertThat(
            Stream.of(15_000, 13_500, 1500)
                .map(gap -> client.sendHeartbeat(gap).session.getNextHeartbeatDelay().toMillis()))
        .containsExactly(5000L, 1500L, 5000L);
  }

  @Test
  void expiresTokenAfterThirtyMinutesAndSessionAfterTwelveHours() {
    SessionClient client = startSession("read");
    assertThat(ExpiryPolicy.getExpiresAt(client.session)).isEqualTo("2026-11-03T09:30:00Z");
    for (int i = 0; i < 24; i++) {
      client.sendHeartbeat(1_799_000);
    }
    Instant end = Instant.parse("2026-11-03T21:00:00Z");
    assertThat(
            Stream.of(end.minusMillis(1), end)
                .map(now -> ExpiryPolicy.hasExpired(client.session, now)))
        .containsExactly(false, true);
  }
}
