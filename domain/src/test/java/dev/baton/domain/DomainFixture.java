package dev.baton.domain;

import static dev.baton.domain.TaskFixtures.DEFAULT_ZONE;
import static java.util.stream.Collectors.toMap;

import dev.baton.domain.account.Account;
import dev.baton.domain.account.AccountEvent;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.AccountSnapshot;
import dev.baton.domain.account.MembersNotLoadedException;
import dev.baton.domain.account.TaskProgress;
import dev.baton.domain.account.TaskStatus;
import dev.baton.domain.account.UserId;
import dev.baton.domain.account.Waiver;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Event;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.session.Heartbeat;
import dev.baton.domain.session.HeartbeatOutcome;
import dev.baton.domain.session.SavePolicy;
import dev.baton.domain.session.SaveRequirement;
import dev.baton.domain.session.Session;
import dev.baton.domain.session.SessionIdentity;
import dev.baton.domain.session.SessionSave;
import dev.baton.domain.task.AccountFetchPlan;
import dev.baton.domain.task.AccountFetchPlanner;
import dev.baton.domain.task.CaseId;
import dev.baton.domain.task.CatalogChange;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskDefinition;
import dev.baton.domain.task.TaskEdit;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.task.TaskPeriod;
import dev.baton.domain.time.ZoneSetting;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The base class of domain tests, with one user, an in-memory catalog and a test clock. */
public class DomainFixture {
  private static final long SEED = 16;

  protected static final UserId USER = new UserId("domain", "user");

  protected final TestClock clock = new TestClock();
  protected final List<AccountEvent> events = new ArrayList<>();
  protected TaskCatalog catalog = new TaskCatalog(DEFAULT_ZONE, Stream.empty());
  protected AccountProfile profile = AccountProfile.create(1, USER, DEFAULT_ZONE);
  protected int saveCount;
  private final Map<TaskPeriod, TaskProgress> progressByPeriod = new HashMap<>();

  /** A simulated client that keeps the latest session and saves it when required. */
  public final class SessionClient {
    public Session session;
    public HeartbeatOutcome outcome;
    public Duration credited;

    private SessionClient(Session session) {
      this.session = session;
    }

    public SessionClient sendHeartbeat(long afterMs, Heartbeat heartbeat) {
      clock.advance(afterMs);
      Session before = session;
      session = before.applyHeartbeat(heartbeat, clock.instant());
      outcome = before.classifyGap(heartbeat, clock.instant());
      credited = session.getTimeCreditedSince(before);
      if (new SavePolicy(Duration.ofMinutes(5)).getRequirement(session, heartbeat)
          != SaveRequirement.NONE) {
        SessionSave save = new SessionSave(session, SEED, clock.instant());
        saveCount++;
        updateAccount(save.createFetchPlan(catalog), save::applyTo);
        session = createSession(session.identity(), session.readings());
      }
      return this;
    }

    public SessionClient sendHeartbeat(long afterMs) {
      return sendHeartbeat(afterMs, new Heartbeat(false, false, Readings.NONE));
    }

    public SessionClient sendResume(long afterMs) {
      return sendHeartbeat(afterMs, new Heartbeat(true, false, Readings.NONE));
    }

    public SessionClient sendSave(long afterMs) {
      return sendHeartbeat(afterMs, new Heartbeat(false, true, Readings.NONE));
    }

    /** Sends a heartbeat every five seconds for the given number of {@code seconds}. */
    public SessionClient sendHeartbeatsFor(int seconds) {
      IntStream.range(0, seconds / 5).forEach(i -> sendHeartbeat(5000));
      return this;
    }

    /** Returns a second client with a copy of the same token. */
    public SessionClient fork() {
      return new SessionClient(session);
    }

    public long getAccumulatedMs() {
      return session.getAccumulatedTime().toMillis();
    }

    public boolean isDone() {
      return session.findCompletion().isPresent();
    }
  }

  /** Defines a task, and applies the edit to the user's account. */
  protected Task defineTask(String spec, EvaluatorType... extraTypes) {
    TaskDefinition definition = TaskFixtures.parseDefinition(spec, extraTypes);
    CatalogChange change =
        TaskFixtures.planChange(catalog, List.of(definition), Task.Owner.API, clock.instant());
    catalog = catalog.withTasks(change.listChangedTasks().stream());
    List<TaskEdit> edits = change.edit().stream().toList();
    updateAccount(
        AccountFetchPlanner.forEdits(catalog.withPendingEdits(edits), edits),
        account -> account.applyPendingEdits(clock.instant()));
    return catalog.getTask(definition.key());
  }

  protected Task getTask(String key) {
    return catalog.getTask(new TaskKey(key));
  }

  protected SessionClient startSession(String task) {
    return startSession(task, "case", Readings.NONE);
  }

  protected SessionClient startSession(String task, String caseId, Readings readings) {
    SessionIdentity identity =
        new SessionIdentity(
            USER, 1, getTask(task).id(), new CaseId(caseId), "nonce", clock.instant());
    return new SessionClient(createSession(identity, readings));
  }

  protected void checkIn(String key) {
    updateAccount(
        key,
        clock.instant(),
        account -> account.recordCheckIn(new TaskKey(key), Optional.empty(), clock.instant()));
  }

  protected void recordEvent(String key, String id, String subject) {
    recordEvent(key, id, subject, clock.instant());
  }

  protected void recordEvent(String key, String id, String subject, Instant at) {
    Event event = new Event(id, "passed", Optional.ofNullable(subject), at);
    updateAccount(key, at, account -> account.recordEvent(event, false, true, clock.instant()));
  }

  protected void waiveTask(String key, String at) {
    Waiver waiver = new Waiver(new TaskKey(key), "Agreed", Instant.parse(at), true);
    updateAccount(
        waiver.createFetchPlan(catalog, clock.instant()),
        account -> account.waiveTask(waiver, clock.instant()));
  }

  protected AccountSnapshot getSnapshot(String key) {
    return loadSnapshot(getTask(key), clock.instant());
  }

  protected void changeUserZone(String zone) {
    profile =
        loadSnapshot(AccountFetchPlan.NONE)
            .withReportedZone(ZoneSetting.findIanaZone(zone), clock.instant())
            .profile();
  }

  protected TaskStatus getStatus(String key) {
    return loadSnapshot(getTask(key), clock.instant()).getStatus(getTask(key), clock.instant());
  }

  protected Duration getSavedTime(String task) {
    return getStatus(task).taskProgress().evidence().totals().time();
  }

  /**
   * Applies {@code mapper} to the saved evidence of each period, keyed by the period's first date.
   */
  protected <T> Map<String, T> mapEvidenceByPeriod(Function<Evidence, T> mapper) {
    return progressByPeriod.values().stream()
        .collect(
            toMap(
                item -> item.taskPeriod().periodStart().toString(),
                item -> mapper.apply(item.evidence())));
  }

  protected long getBalance() {
    return profile.balance().points();
  }

  private Session createSession(SessionIdentity identity, Readings readings) {
    Task task = catalog.getTask(identity.task());
    Instant now = clock.instant();
    return Session.of(identity, task, loadSnapshot(task, now), SEED, now, readings);
  }

  private void updateAccount(String key, Instant at, Consumer<Account> operation) {
    updateAccount(
        AccountFetchPlanner.forSignal(catalog, List.of(getTask(key)), at, clock.instant()),
        operation);
  }

  private void updateAccount(AccountFetchPlan fetchPlan, Consumer<Account> operation) {
    Account account = new Account(loadSnapshot(fetchPlan));
    try {
      operation.accept(account);
    } catch (MembersNotLoadedException _) {
      updateAccount(AccountFetchPlanner.withAllMembers(fetchPlan), operation);
      return;
    }
    AccountEvent.filterByType(account.getEvents(), AccountEvent.ProgressUpdated.class)
        .forEach(item -> progressByPeriod.put(item.progress().taskPeriod(), item.progress()));
    events.addAll(account.getEvents());
    profile = account.getProfile();
  }

  private AccountSnapshot loadSnapshot(Task task, Instant now) {
    return loadSnapshot(AccountFetchPlanner.forReading(catalog, List.of(task), now));
  }

  /** Loads only the progress that {@code fetchPlan} covers, as storage does. */
  private AccountSnapshot loadSnapshot(AccountFetchPlan fetchPlan) {
    Map<TaskPeriod, TaskProgress> covered = new HashMap<>(progressByPeriod);
    covered.keySet().removeIf(taskPeriod -> !fetchPlan.covers(taskPeriod));
    return new AccountSnapshot(profile, fetchPlan, covered);
  }
}
