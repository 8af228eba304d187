package dev.baton.domain.builtin;

import static dev.baton.domain.TaskFixtures.VISITS_TASK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.DomainFixture;
import dev.baton.domain.TestClock;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tests a task that requires 20 seconds on each of three cases. */
class VisitsEvaluatorTest extends DomainFixture {
  @BeforeEach
  void defineVisitsTask() {
    defineTask(VISITS_TASK);
  }

  @Test
  void countsCaseOnceAtHeartbeatThatReachesRequiredTime() {
    SessionClient client = startCaseSession("a").sendHeartbeat(15_000).sendHeartbeat(2000);
    assertThat(client.session.getNextHeartbeatDelay()).hasSeconds(3);
    assertThat(saveCount).isZero();
    assertThat(client.sendHeartbeat(3000).session.getProgress())
        .isEqualTo(new Progress(1, 3, "cases"));
    assertThat(client.sendHeartbeatsFor(200).session.getProgress().current()).isOne();
    assertThat(saveCount).isOne();
  }

  @Test
  void accumulatesCaseTimeAcrossSessions() {
    startCaseSession("a").sendSave(15_000);
    startCaseSession("b").sendHeartbeatsFor(20);
    startCaseSession("c").sendHeartbeatsFor(20);
    assertThat(startCaseSession("a").sendHeartbeat(4999).isDone()).isFalse();
    assertThat(startCaseSession("a").sendHeartbeat(5000).isDone()).isTrue();
    assertThat(getBalance()).isEqualTo(7);
  }

  @Test
  void creditsConcurrentSessionsOnce() {
    List<SessionClient> clients =
        List.of(startCaseSession("a"), startCaseSession("b"), startCaseSession("c"));
    while (getBalance() == 0) {
      clock.advance(5000);
      clients.forEach(client -> client.sendHeartbeat(0));
    }
    assertThat(Duration.between(TestClock.START, clock.instant())).hasSeconds(60);
  }

  @Test
  void appliesLoweredRequiredTimeToSavedCases() {
    List.of("a", "b", "c").forEach(id -> startCaseSession(id).sendSave(10_000));
    defineTask(VISITS_TASK + "need_seconds=10");
    assertThat(getStatus("browse").taskProgress().isDone()).isTrue();
  }

  @Test
  void retainsCasesWithMostTimeAboveLimit() {
    Map<String, Spans> tracks = new HashMap<>();
    IntStream.range(0, 2100)
        .forEach(i -> tracks.put("case-" + i, Spans.of(10_000L * i, 10_000L * i + i + 1)));
    Evidence retained = getTask("browse").getEvaluator().merge(new Evidence(tracks), Evidence.NONE);
    assertThat(retained.tracks())
        .hasSize(2000)
        .containsKey("case-100")
        .doesNotContainKey("case-99");
  }

  private SessionClient startCaseSession(String caseId) {
    return startSession("browse", caseId, Readings.NONE);
  }
}
