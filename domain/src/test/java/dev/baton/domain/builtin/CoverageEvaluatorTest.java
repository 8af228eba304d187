package dev.baton.domain.builtin;

import static dev.baton.domain.TaskFixtures.*;
import static dev.baton.domain.TaskFixtures.COVERAGE_TASK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.DomainFixture;
import dev.baton.domain.account.TaskStatus;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.session.Heartbeat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests a 100-second video that requires 95% coverage, at a playback rate of up to 2. */
class CoverageEvaluatorTest extends DomainFixture {

  @BeforeEach
  void defineVideoTask() {
    defineTask(COVERAGE_TASK);
  }

  @Test
  void ignoresSeekToEnd() {
    SessionClient client =
        playRange(startPlaybackAt(0), 0, 10, 1).sendHeartbeat(5000, createHeartbeatAt(100));

    assertThat(client.session.getProgress()).isEqualTo(new Progress(10_000, 95_000, "ms"));
  }

  @Test
  void countsReplayedRangeOnceAcrossSessions() {
    playRange(startPlaybackAt(0), 0, 50, 1).sendSave(0);

    SessionClient secondClient = playRange(startPlaybackAt(0), 0, 50, 1);

    assertThat(secondClient.session.getProgress().current()).isEqualTo(50_000);
    assertThat(playRange(secondClient, 50, 95, 1).isDone()).isTrue();
  }

  @Test
  void capsConcurrentSessionsByElapsedTime() {
    List<SessionClient> forks =
        IntStream.range(0, 10).mapToObj(tenth -> startPlaybackAt(tenth * 10)).toList();
    clock.advance(5000);

    for (int tenth = 0; tenth < 10; tenth++) {
      forks.get(tenth).sendHeartbeat(0, createHeartbeatAt(tenth * 10 + 10)).sendSave(0);
    }

    assertThat(getStatus("watch").progress().current()).isEqualTo(10_000);
  }

  @Property(seed = "6", tries = 50)
  void completesAtMaxRateDespiteJitter(@ForAll long seed) {
    CoverageEvaluatorTest fixture = new CoverageEvaluatorTest();
    fixture.defineVideoTask();
    Random random = new Random(seed);
    int delay = random.nextInt(-300, 301);
    SessionClient client = fixture.startPlaybackAt(0);
    for (int second = 10; second <= 100; second += 10) {
      int next = random.nextInt(-300, 301);
      client.sendHeartbeat(5000 + next - delay, createHeartbeatAt(second));
      delay = next;
    }

    assertThat(fixture.getBalance()).isEqualTo(20);
  }

  @ParameterizedTest
  @ValueSource(ints = {1200, 4900})
  void doesNotDetectSeekAfterDelayedHeartbeat(int delayMs) {
    SessionClient client =
        startPlaybackAt(0)
            .sendHeartbeat(5000 + delayMs, createHeartbeatAt(10))
            .sendHeartbeat(5000 - delayMs, createHeartbeatAt(20));

    assertThat(client.session.getProgress().current()).isEqualTo(20_000);
  }

  @Test
  void capsUndetectedSeeksByElapsedTime() {
    startPlaybackAt(0)
        .sendHeartbeat(1000, createHeartbeatAt(30))
        .sendHeartbeat(1000, createHeartbeatAt(60))
        .sendHeartbeat(1000, createHeartbeatAt(90))
        .sendHeartbeat(1000, createHeartbeatAt(100))
        .sendSave(0);

    assertThat(getStatus("watch").progress().current()).isEqualTo(8000);
    assertThat(getBalance()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "0, 40, 0..40000",
    "0, 40.001, ''",
    "20, 15, ''",
    "-3, 2, 0..2000",
    "98, 103, 98000..100000"
  })
  void creditsOnlyRangePlayableInIntervalPlusMaxGap(double from, double to, String parts) {
    startPlaybackAt(from).sendHeartbeat(5000, createHeartbeatAt(to)).sendSave(0);

    TaskStatus status = getStatus("watch");
    assertThat(status.parts().orElseThrow().spans()).hasToString("[" + parts + "]");
  }

  @Test
  void creditsNoRangeOnResumeOrMissingPosition() {
    SessionClient client =
        startPlaybackAt(0)
            .sendHeartbeat(1000, new Heartbeat(true, false, createReadings(2)))
            .sendHeartbeat(1000)
            .sendHeartbeat(1000, createHeartbeatAt(4));

    assertThat(client.session.getProgress().current()).isZero();
  }

  @Test
  void savesWhenUpperBoundReachesTarget() {
    for (int piece = 0; piece < 20; piece++) {
      startPlaybackAt(piece * 5)
          .sendHeartbeat(4000, createHeartbeatAt(piece * 5 + 4.7))
          .sendSave(0);
    }
    SessionClient client = startPlaybackAt(70);
    assertThat(client.session.getProgress().current()).isEqualTo(94_000);

    assertThat(playRange(client, 70, 90, 1).isDone()).isTrue();
  }

  @Test
  void shortensHeartbeatDelayNearTargetToAtLeastOneSecond() {
    SessionClient client = playRange(startPlaybackAt(0), 0, 90, 2);

    assertThat(
            Stream.of(92, 94.9, 95)
                .map(second ->
                    client
                        .sendHeartbeat(2000, createHeartbeatAt(second.doubleValue()))
                        .session
                        .getNextHeartbeatDelay()
                        .toMillis()))
        .containsExactly(3000L, 1000L, 5000L);
  }

  @Test
  void splitsRangeProportionallyAtMidnight() {
    defineTask(COVERAGE_TASK + "task_key=daily period=DAILY");
    clock.set("2026-11-03T23:59:59Z");

    SessionClient client =
        startSession("daily", "case", createReadings(10))
            .sendHeartbeat(5000, createHeartbeatAt(20));

    assertThat(client.session.getProgress().current()).isEqualTo(8000);
    assertThat(mapEvidenceByPeriod(evidence -> evidence.track("played").toString()))
        .isEqualTo(Map.of("2026-11-03", "[10000..12000]", "2026-11-04", "[12000..20000]"));
  }

  @Test
  void savesRangeWithZeroElapsedTime() {
    startPlaybackAt(0)
        .sendHeartbeat(5000, new Heartbeat(false, true, createReadings(5)))
        .sendHeartbeat(0, new Heartbeat(false, true, createReadings(6)));

    assertThat(getStatus("watch").progress().current()).isEqualTo(6000);
  }

  @Test
  void ignoresRangesBeyondShortenedDurationUntilRestored() {
    playRange(startPlaybackAt(15), 15, 60, 1).sendSave(0);

    defineTask(COVERAGE_TASK + "duration_seconds=20");
    assertThat(startPlaybackAt(0).sendSave(0).session.getProgress())
        .isEqualTo(new Progress(5000, 19_000, "ms"));

    defineTask(COVERAGE_TASK);
    assertThat(getStatus("watch").progress().current()).isEqualTo(45_000);
  }

  @Test
  void dropsPendingRangesOutsideEditedWindowAndKeepsSavedRanges() {
    playRange(startPlaybackAt(0), 0, 20, 1).sendSave(0);
    SessionClient client = playRange(startPlaybackAt(20), 20, 60, 1);
    defineTask(COVERAGE_TASK + "closes_at=" + clock.instant());
    playRange(client, 60, 95, 1);
    assertThat(getStatus("watch").parts().orElseThrow().spans()).hasToString("[0..20000]");
    assertThat(getSavedTime("watch")).hasSeconds(60);
  }

  @Test
  void showsFullProgressForCompletedTaskAfterTargetIsRaised() {
    playRange(startPlaybackAt(0), 0, 95, 1);
    defineTask(COVERAGE_TASK + "need_percent=100");
    assertThat(List.of(getStatus("watch").progress(), startPlaybackAt(0).session.getProgress()))
        .containsOnly(new Progress(100_000, 100_000, "ms"));
  }

  private SessionClient startPlaybackAt(double second) {
    return startSession("watch", "case", createReadings(second));
  }

  private static SessionClient playRange(SessionClient client, int from, int to, int rate) {
    for (int second = from + 5; second <= to; second += 5) {
      client.sendHeartbeat(5000 / rate, createHeartbeatAt(second));
    }
    return client;
  }

  private static Heartbeat createHeartbeatAt(double second) {
    return new Heartbeat(false, false, createReadings(second));
  }

  private static Readings createReadings(double second) {
    return Readings.of("position_ms", second * 1000);
  }
}
