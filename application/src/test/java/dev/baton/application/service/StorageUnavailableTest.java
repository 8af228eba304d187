package dev.baton.application.service;

import static dev.baton.domain.TaskFixtures.*;
import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static dev.baton.domain.TaskFixtures.assertThrown;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.baton.application.model.Receipt;
import dev.baton.domain.account.Completion;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.points.LedgerEntry;
import dev.baton.domain.session.ExpiryPolicy;
import dev.baton.domain.session.HeartbeatOutcome;
import dev.baton.domain.session.SaveRequirement;
import dev.baton.domain.session.Session;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Verifies that no time is lost when a save fails. */
class StorageUnavailableTest extends UseCaseFixture {
  private SessionClient client;

  @BeforeEach
  void startSessionAndStopDatabase() {
    clock.set("2026-11-03T23:00:00Z");
    defineTask(DWELL_TASK + "need_seconds=600");
    client = openSession("read");
    database.unavailable = true;
  }

  @Test
  void failedCompletingSaveReturnsTokenThatCompletesLater() {
    assertThat(client.sendHeartbeatsFor(600).unmetSaveRequirement)
        .isEqualTo(SaveRequirement.REQUIRED);
    assertThat(client.session.findCompletion()).isEmpty();
    assertThat(client.session.getNextHeartbeatDelay()).isEqualTo(ofSeconds(5));

    database.unavailable = false;

    assertThat(client.resumeAfter(1000).response.outcome()).isEqualTo(HeartbeatOutcome.COMPLETED);
  }

  @Test
  void failedRequestedSaveReturnsAdvancedToken() {
    assertThat(client.saveAfter(5000).unmetSaveRequirement).isEqualTo(SaveRequirement.REQUIRED);
    assertThat(client.getAccumulatedMillis()).isEqualTo(5000);
    assertThat(metricsRecorder.recorded).containsExactly("save failed");
  }

  @Test
  void neverReportsCreditForHeartbeatAfterTaskCloses() {
    database.unavailable = false;
    defineTask(DWELL_TASK + "closes_at=2026-11-03T23:00:40Z need_seconds=40 period=DAILY");
    client = openSession("read").resumeAfter(20_000);
    database.unavailable = true;

    assertThat(client.sendHeartbeatsFor(25).unmetSaveRequirement)
        .isEqualTo(SaveRequirement.REQUIRED);
    database.unavailable = false;
    assertThrown(
        BusinessRuleException.TaskNotOpenException.class, () -> client.sendHeartbeatAfter(2000));
    assertThat(getSavedTime("read")).isEqualTo(ofSeconds(20));
  }

  @Test
  void periodicSaveFailsSilentlyAndBacksOffForThirtySeconds() {
    assertThat(client.sendHeartbeatsFor(300).unmetSaveRequirement)
        .isEqualTo(SaveRequirement.ROUTINE);
    int transactionCount = database.transactionCount;

    client.sendHeartbeatsFor(25);
    assertThat(database.transactionCount).isEqualTo(transactionCount);
    database.unavailable = false;

    client.sendHeartbeatsFor(5);
    assertThat(getSavedTime("read")).isEqualTo(ofSeconds(330));
  }

  @Test
  void keepsTimeOfEachDayDuringOutageAcrossMidnight() {
    client.resumeAfter(1_700_000).resumeAfter(1_700_000).sendHeartbeatsFor(320);
    assertThat(client.getAccumulatedMillis()).isZero();
    database.unavailable = false;

    client.saveAfter(0);

    assertThat(getSavedTimeByPeriod())
        .isEqualTo(Map.of("2026-11-03", ofSeconds(200), "2026-11-04", ofSeconds(120)));
  }

  @Test
  void fullTokenExtendsLastSpanButAddsNoSpanUntilSaved() {
    while (client.resumeAfter(1000).sendHeartbeatAfter(1000).unmetSaveRequirement
        == SaveRequirement.NONE) {
      assertThat(client.getAccumulatedMillis()).isLessThan(60_000);
    }
    long before = client.getAccumulatedMillis();

    assertThat(client.sendHeartbeatAfter(1000).getAccumulatedMillis()).isEqualTo(before + 1000);
    assertThat(client.resumeAfter(1000).sendHeartbeatAfter(1000).getAccumulatedMillis())
        .isEqualTo(before + 1000);
    assertThat(client.unmetSaveRequirement).isEqualTo(SaveRequirement.TOKEN_FULL);
    database.unavailable = false;
    assertThat(client.sendHeartbeatAfter(1000).getAccumulatedMillis()).isEqualTo(before + 2000);
  }

  @Test
  void limitsSpanCountAfterMidnight() {
    client.resumeAfter(1_790_000).resumeAfter(1_790_000).resumeAfter(30_000);

    IntStream.range(0, 100).forEach(pause -> client.resumeAfter(1000).sendHeartbeatAfter(1000));

    assertThat(client.session.pending().nextPeriod().spanCount()).isEqualTo(48);
  }

  @Test
  void returnsExpiredTokenUnchangedWhenSaveFails() {
    Session before = client.sendHeartbeatsFor(10).session;

    assertThat(client.sendHeartbeatAfter(3_000_000).unmetSaveRequirement)
        .isEqualTo(SaveRequirement.REQUIRED);
    assertThat(List.of(client.session.pending(), ExpiryPolicy.getExpiresAt(client.session)))
        .containsExactly(before.pending(), ExpiryPolicy.getExpiresAt(before));
  }

  @Test
  void requiresSaveForHeartbeatThatCompletesNextDay() {
    client.resumeAfter(1_790_000).resumeAfter(1_790_000).sendHeartbeatsFor(615);

    assertThat(client.unmetSaveRequirement).isNotEqualTo(SaveRequirement.REQUIRED);
    assertThat(client.sendHeartbeatAfter(5000).unmetSaveRequirement)
        .isEqualTo(SaveRequirement.REQUIRED);
  }

  @Test
  void lateSavePaysForOriginalDayAndIsDatedAtSaveTime() {
    client.sendHeartbeatsFor(600);
    database.unavailable = false;

    assertThrown(
        BusinessRuleException.SessionExpiredException.class,
        () -> client.sendHeartbeatAfter(Duration.ofDays(4).toMillis()));

    assertThat(
            getUserRecord
                .listCompletions(USER_RECORD_QUERY, Optional.empty())
                .map(Receipt::completion)
                .items())
        .extracting(completion -> completion.taskPeriod().periodStart().toString(), Completion::at)
        .containsExactly(tuple("2026-11-03", clock.instant()));
    assertThat(getUserProgress.listLedgerEntries(caller, SINGLE_PAGE).items())
        .extracting(LedgerEntry::at)
        .containsExactly(clock.instant());
  }
}
