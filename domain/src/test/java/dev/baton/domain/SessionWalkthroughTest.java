package dev.baton.domain;

import static dev.baton.domain.TaskFixtures.DEFAULT_ZONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.account.Account;
import dev.baton.domain.account.AccountEvent;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.AccountSnapshot;
import dev.baton.domain.account.UserId;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.session.Heartbeat;
import dev.baton.domain.session.HeartbeatOutcome;
import dev.baton.domain.session.HeartbeatResult;
import dev.baton.domain.session.SavePolicy;
import dev.baton.domain.session.SaveRequirement;
import dev.baton.domain.session.Session;
import dev.baton.domain.session.SessionIdentity;
import dev.baton.domain.session.SessionSave;
import dev.baton.domain.task.AccountFetchPlanner;
import dev.baton.domain.task.CaseId;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskCatalog;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * An introduction to the domain: a 30-second session from the first token to the ledger entry,
 * without {@code DomainFixture}.
 */
class SessionWalkthroughTest {
  private static final Instant START = Instant.parse("2026-11-03T09:00:00Z");
  private static final long SEED = 0;
  private static final SavePolicy SAVE_POLICY = new SavePolicy(Duration.ofMinutes(5));
  private static final Heartbeat HEARTBEAT = new Heartbeat(false, false, Readings.NONE);
  private static final Heartbeat RESUME_HEARTBEAT = new Heartbeat(true, false, Readings.NONE);

  @Test
  void awardsPointsOnceAfterThirtySeconds() {
    // A task: stay for 30 seconds, and get 10 points, once a day.
    Task task =
        TaskFixtures.createTask(
            "task_key=read evaluator=dwell period=DAILY points=10 need_seconds=30");
    TaskCatalog catalog = new TaskCatalog(DEFAULT_ZONE, Stream.of(task));

    // A user with no progress starts a session. This is what StartSessionUseCase does.
    UserId user = new UserId("default", "reader");
    Account account =
        new Account(
            new AccountSnapshot(
                AccountProfile.create(1, user, DEFAULT_ZONE),
                AccountFetchPlanner.forTask(catalog, task.getKey(), START),
                Map.of()));
    SessionIdentity identity =
        new SessionIdentity(user, 1, task.id(), new CaseId("page"), "nonce", START);
    Session session = Session.of(identity, task, account.getSnapshot(), SEED, START, Readings.NONE);

    // A heartbeat returns a new session with the server's time, and needs no storage. This is what
    // ProcessHeartbeatUseCase does.
    HeartbeatResult result =
        sendHeartbeat(sendHeartbeat(session, HEARTBEAT, 10).after(), HEARTBEAT, 20);
    assertThat(result.after().getAccumulatedTime()).hasSeconds(20);
    assertThat(result.saveRequirement()).isEqualTo(SaveRequirement.NONE);

    // A one-minute pause credits no time, and the accumulated time is kept.
    result = sendHeartbeat(result.after(), RESUME_HEARTBEAT, 80);
    assertThat(result.after().getAccumulatedTime()).hasSeconds(20);

    // The heartbeat that reaches the target has to be saved.
    result = sendHeartbeat(result.after(), HEARTBEAT, 90);
    assertThat(result.saveRequirement()).isEqualTo(SaveRequirement.REQUIRED);

    // The account credits the time and records the resulting events. This is what
    // SaveSessionUseCase does.
    SessionSave save = new SessionSave(result.after(), SEED, result.now());
    List<AccountEvent> events = save.applyTo(account).getEvents();
    assertThat(events)
        .hasExactlyElementsOfTypes(
            AccountEvent.TimeCredited.class,
            AccountEvent.TimeCredited.class,
            AccountEvent.ProgressUpdated.class,
            AccountEvent.Completed.class,
            AccountEvent.PointsChanged.class);
    assertThat(account.getProfile().balance().points()).isEqualTo(10);

    // A copy of the token contains the same time, so saving it adds no event.
    assertThat(save.applyTo(account).getEvents()).isEqualTo(events);

    // The next token contains the completion, and needs no storage access until midnight.
    result = result.withSave(account, SEED);
    assertThat(result.outcome()).isEqualTo(HeartbeatOutcome.COMPLETED);
    assertThat(result.after().snapshot().validUntil()).isEqualTo("2026-11-04T00:00:00Z");
  }

  private static HeartbeatResult sendHeartbeat(Session session, Heartbeat heartbeat, int second) {
    return HeartbeatResult.of(session, heartbeat, START.plusSeconds(second), SAVE_POLICY);
  }
}
