package dev.baton.domain.session;

import static dev.baton.domain.TaskFixtures.*;
import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.DomainFixture;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Tests sessions that cross a period boundary. */
class PeriodBoundaryTest extends DomainFixture {

  @Test
  void splitsTimeAtMidnight() {
    defineTask(DWELL_TASK + "need_seconds=3600");
    clock.set("2026-11-03T23:50:00Z");

    startSession("read").sendHeartbeat(2000).sendHeartbeatsFor(1795).sendSave(3000);

    assertThat(mapEvidenceByPeriod(evidence -> evidence.totals().time()))
        .isEqualTo(Map.of("2026-11-03", ofMinutes(10), "2026-11-04", ofMinutes(20)));
  }

  @Test
  void doesNotAwardTwiceForHeartbeatRepeatedAfterMidnight() {
    defineTask(DWELL_TASK);
    clock.set("2026-11-03T23:59:28Z");
    SessionClient client = startSession("read").sendHeartbeatsFor(25);
    client.fork().sendHeartbeat(5000);

    client.sendHeartbeat(5000);

    assertThat(client.session.findCompletion()).isEmpty();
    assertThat(client.getAccumulatedMs()).isEqualTo(3000);
    assertThat(getBalance()).isEqualTo(10);
  }

  @Test
  void resetsCompletedSessionAtMidnight() {
    defineTask(DWELL_TASK);
    clock.set("2026-11-03T23:59:20Z");
    SessionClient client = startSession("read").sendHeartbeatsFor(35);
    assertThat(client.session.findCompletion())
        .hasValue(
            new ProgressSnapshot.CompletionInfo(Instant.parse("2026-11-03T23:59:50Z"), 10, false));

    assertThat(client.sendHeartbeat(5000).session.findCompletion()).isEmpty();
    assertThat(client.getAccumulatedMs()).isZero();
    assertThat(client.sendHeartbeatsFor(30).isDone()).isTrue();
    assertThat(getBalance()).isEqualTo(20);
  }

  @Test
  void awardsOnceOnTwentyFiveHourDay() {
    defineTask(DWELL_TASK + "zone=America/New_York");
    for (String time : List.of("2026-11-01T00:30:00-04:00", "2026-11-01T23:30:00-05:00")) {
      clock.set(time);
      startSession("read").sendHeartbeatsFor(30);
    }

    assertThat(getBalance()).isEqualTo(10);
    assertThat(getStatus("read").resetsAt()).hasValue(Instant.parse("2026-11-02T05:00:00Z"));
  }
}
