package dev.baton.application.service;

import static dev.baton.domain.TaskFixtures.*;
import static dev.baton.domain.TaskFixtures.CHECK_IN_TASK;
import static dev.baton.domain.TaskFixtures.COVERAGE_TASK;
import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static dev.baton.domain.TaskFixtures.assertInvalid;
import static dev.baton.domain.TaskFixtures.assertThrown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.TestClock;
import dev.baton.domain.account.Completion;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.session.HeartbeatOutcome;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class WaiveTaskUseCaseTest extends UseCaseFixture {
  private static final Optional<Instant> NOW = Optional.of(TestClock.START);

  @Test
  void waiverPaysOnceAndEndsRunningSession() {
    defineTask(DWELL_TASK);
    SessionClient client = openSession("read").sendHeartbeatAfter(5000);

    Completion waived = waiveTask("read", "Read on paper", NOW);

    assertThat(waived.waiver()).hasValue("Read on paper");
    assertThat(waiveTask("read", "Again", NOW)).isEqualTo(waived);
    assertThat(client.saveAfter(1000).response.outcome()).isEqualTo(HeartbeatOutcome.ALREADY_DONE);
    assertThat(List.of(client.getAccumulatedMillis(), getStatus("read").progress().current()))
        .containsOnly(30_000L);
    assertThat(getSavedTime("read")).as("the time until the waiver").hasSeconds(5);
    assertThat(getBalance()).isEqualTo(10);
  }

  @Test
  void waivesClosedTaskAndReportsActualProgress() {
    defineTask(COVERAGE_TASK + "closes_at=2026-01-01T00:00Z points=0");

    waiveTask("watch", "Seen in class", Optional.empty());

    assertThat(getStatus("watch").taskProgress().isDone()).isTrue();
    assertThat(getStatus("watch").progress().current()).isZero();
    assertThat(getUserProgress.listLedgerEntries(caller, SINGLE_PAGE).items()).isEmpty();
  }

  @Test
  void rejectedWaiverCreatesNoAccount() {
    defineTask(DWELL_TASK);
    defineTask(CHECK_IN_TASK + "enabled=false");

    assertThat(assertInvalid(() -> waiveTask("read", "Why", Optional.empty())).field())
        .isEqualTo("at");
    assertThat(assertInvalid(() -> waiveTask("read", " ", NOW)).field()).isEqualTo("reason");
    assertThrown(
        BusinessRuleException.TaskNotOpenException.class, () -> waiveTask("hello", "Why", NOW));
    assertThrown(
        BusinessRuleException.UserNotFoundException.class,
        () -> getUserRecord.getOverview(USER_RECORD_QUERY));
  }
}
