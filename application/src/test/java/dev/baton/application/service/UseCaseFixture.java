package dev.baton.application.service;

import static dev.baton.domain.TaskFixtures.DEFAULT_ZONE;
import static java.util.stream.Collectors.toMap;

import dev.baton.application.fake.FakeMetricsRecorder;
import dev.baton.application.fake.FakeReceiptIdCodec;
import dev.baton.application.fake.FakeReceiptSigner;
import dev.baton.application.fake.FakeSessionTokenCodec;
import dev.baton.application.fake.InMemoryDatabase;
import dev.baton.application.fake.StoragePorts;
import dev.baton.application.model.ReceiptSettings;
import dev.baton.application.model.StorageUnavailableException;
import dev.baton.application.model.TaskPrecondition;
import dev.baton.application.pagination.Page;
import dev.baton.application.pagination.PageRequest;
import dev.baton.application.port.out.AccountRepository;
import dev.baton.application.port.out.TaskRepository;
import dev.baton.application.security.ApiKey;
import dev.baton.application.security.Caller;
import dev.baton.application.security.UserRef;
import dev.baton.application.service.points.AdjustPointsUseCase;
import dev.baton.application.service.progress.GetUserProgressUseCase;
import dev.baton.application.service.progress.ImportCompletionsUseCase;
import dev.baton.application.service.progress.RecordCheckInUseCase;
import dev.baton.application.service.progress.RecordEventUseCase;
import dev.baton.application.service.progress.RevokeCompletionUseCase;
import dev.baton.application.service.progress.WaiveTaskUseCase;
import dev.baton.application.service.report.GetHoursUseCase;
import dev.baton.application.service.report.GetReportsUseCase;
import dev.baton.application.service.session.ProcessHeartbeatUseCase;
import dev.baton.application.service.session.SaveSessionUseCase;
import dev.baton.application.service.session.StartSessionUseCase;
import dev.baton.application.service.task.ApplyTasksUseCase;
import dev.baton.application.service.task.DefineTaskUseCase;
import dev.baton.application.service.task.DeleteTaskUseCase;
import dev.baton.application.service.task.GetTaskDefinitionsUseCase;
import dev.baton.application.service.task.ListReevaluationJobsUseCase;
import dev.baton.application.service.task.RunReevaluationJobsUseCase;
import dev.baton.application.service.task.SyncTasksFileUseCase;
import dev.baton.application.service.user.EraseUserDataUseCase;
import dev.baton.application.service.user.GetUserRecordUseCase;
import dev.baton.application.service.user.ListUsersUseCase;
import dev.baton.application.service.webhook.DeliverWebhooksUseCase;
import dev.baton.application.service.webhook.RegisterWebhookEndpointsUseCase;
import dev.baton.application.support.AccountEventPublisher;
import dev.baton.application.support.AccountLookupService;
import dev.baton.application.support.AccountUpdateService;
import dev.baton.application.support.BulkEditService;
import dev.baton.application.support.CatalogEditor;
import dev.baton.application.support.EvaluatorErrorHandler;
import dev.baton.application.support.ReceiptIssuer;
import dev.baton.application.webhook.WebhookEndpoint;
import dev.baton.application.webhook.WebhookEndpoints;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.TestClock;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.TaskStatus;
import dev.baton.domain.account.UserId;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.points.LedgerEntry;
import dev.baton.domain.points.Posting;
import dev.baton.domain.session.Heartbeat;
import dev.baton.domain.session.SaveRequirement;
import dev.baton.domain.session.Session;
import dev.baton.domain.session.SessionPresence;
import dev.baton.domain.task.CaseId;
import dev.baton.domain.task.CatalogLimits;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskBatch;
import dev.baton.domain.task.TaskDefinition;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.time.ZoneSetting;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Wires the use cases to the fakes, with one user, two webhook endpoints and a test-controlled
 * clock.
 */
class UseCaseFixture {
  static final UserId USER = new UserId("domain", "user");
  static final UserRef USER_REF = new UserRef(Optional.of("domain"), "user");
  static final ApiKey.Admin ADMIN_KEY =
      ApiKey.of("key", ApiKey.Scope.ADMIN, Optional.empty()).requireScope(ApiKey.Admin.class);
  static final ApiKey.Admin TENANT_KEY =
      ApiKey.of("own", ApiKey.Scope.ADMIN, Optional.of("domain")).requireScope(ApiKey.Admin.class);
  static final PageRequest SINGLE_PAGE = PageRequest.ofSize(10_000);
  static final GetUserRecordUseCase.Query USER_RECORD_QUERY =
      new GetUserRecordUseCase.Query(ADMIN_KEY, USER_REF, SINGLE_PAGE);

  final TestClock clock = new TestClock();
  final InMemoryDatabase database = new InMemoryDatabase();
  final FakeMetricsRecorder metricsRecorder = new FakeMetricsRecorder();
  final FakeSessionTokenCodec tokenCodec = new FakeSessionTokenCodec();
  final StoragePorts storage = database.createStorage();
  Caller.User caller = new Caller.User(USER, Optional.empty(), Optional.empty());

  private final Random random = new Random(1);
  private final TaskRepository taskRepository = storage.taskRepository();
  private final AccountRepository accountRepository = storage.accountRepository();

  final RegisterWebhookEndpointsUseCase registerEndpoints =
      new RegisterWebhookEndpointsUseCase(database, storage.outbox(), clock);
  final WebhookEndpoints endpoints =
      registerEndpoints.registerEndpoints(createGlobalEndpoints("first", "second"));

  private final AccountEventPublisher eventPublisher =
      new AccountEventPublisher(
          database,
          storage.outbox(),
          storage.auditLogRepository(),
          metricsRecorder,
          endpoints,
          random);
  private final AccountUpdateService accountUpdateService =
      new AccountUpdateService(accountRepository, eventPublisher, clock);
  private final BulkEditService bulkEditService =
      new BulkEditService(storage.bulkAccountRepository(), eventPublisher, clock);
  final FakeReceiptSigner receiptSigner = new FakeReceiptSigner();
  private final ReceiptIssuer receiptIssuer =
      new ReceiptIssuer(
          receiptSigner,
          new FakeReceiptIdCodec(),
          new ReceiptSettings(Optional.empty(), true),
          clock);
  private final EvaluatorErrorHandler evaluatorErrorHandler =
      new EvaluatorErrorHandler(metricsRecorder);
  private final AccountLookupService accountLookupService =
      new AccountLookupService(accountRepository, accountUpdateService, evaluatorErrorHandler);

  private final CatalogEditor catalogEditor =
      new CatalogEditor(
          taskRepository,
          storage.auditLogRepository(),
          storage.jobRepository(),
          new CatalogLimits(3 << 20, 1 << 20),
          clock);
  final DefineTaskUseCase defineTaskUseCase =
      new DefineTaskUseCase(database, taskRepository, catalogEditor, clock);
  final ApplyTasksUseCase applyTasks =
      new ApplyTasksUseCase(database, catalogEditor, storage.reportRepository(), clock);
  final DeleteTaskUseCase deleteTask =
      new DeleteTaskUseCase(database, catalogEditor, storage.reportRepository());
  final RunReevaluationJobsUseCase runJobs =
      new RunReevaluationJobsUseCase(
          database,
          taskRepository,
          storage.jobRepository(),
          storage.reportRepository(),
          bulkEditService,
          metricsRecorder,
          clock);
  final ListReevaluationJobsUseCase listJobs =
      new ListReevaluationJobsUseCase(database, storage.jobRepository());
  final ListUsersUseCase listUsers =
      new ListUsersUseCase(
          database,
          taskRepository,
          storage.reportRepository(),
          storage.bulkAccountRepository(),
          bulkEditService,
          evaluatorErrorHandler,
          clock);
  final GetTaskDefinitionsUseCase getTaskDefinitions =
      new GetTaskDefinitionsUseCase(database, taskRepository, clock);
  final StartSessionUseCase startSession =
      new StartSessionUseCase(
          accountLookupService, accountUpdateService, tokenCodec, clock, random);
  final GetUserProgressUseCase getUserProgress =
      new GetUserProgressUseCase(
          database,
          taskRepository,
          storage.userHistoryRepository(),
          accountLookupService,
          evaluatorErrorHandler,
          receiptIssuer,
          clock);
  final RecordCheckInUseCase recordCheckIn = new RecordCheckInUseCase(accountUpdateService, clock);
  final RecordEventUseCase recordEvent =
      new RecordEventUseCase(accountRepository, accountUpdateService, clock);
  final WaiveTaskUseCase waiveTask = new WaiveTaskUseCase(accountUpdateService, clock);
  final RevokeCompletionUseCase revokeCompletion =
      new RevokeCompletionUseCase(accountRepository, accountUpdateService, clock);
  final ImportCompletionsUseCase importCompletions =
      new ImportCompletionsUseCase(database, taskRepository, accountUpdateService, clock);
  final GetHoursUseCase getHours =
      new GetHoursUseCase(database, taskRepository, storage.reportRepository());
  final AdjustPointsUseCase adjustPoints =
      new AdjustPointsUseCase(accountRepository, accountUpdateService, clock);
  final EraseUserDataUseCase eraseUserData =
      new EraseUserDataUseCase(
          database,
          storage.bulkAccountRepository(),
          storage.reportRepository(),
          storage.auditLogRepository(),
          catalogEditor,
          clock);
  final GetUserRecordUseCase getUserRecord =
      new GetUserRecordUseCase(
          database,
          taskRepository,
          accountRepository,
          storage.userHistoryRepository(),
          accountUpdateService,
          evaluatorErrorHandler,
          receiptIssuer,
          clock);
  final GetReportsUseCase getReports =
      new GetReportsUseCase(
          database,
          taskRepository,
          storage.reportRepository(),
          storage.auditLogRepository(),
          DEFAULT_ZONE,
          clock);
  final DeliverWebhooksUseCase deliverWebhooks =
      new DeliverWebhooksUseCase(database, storage.outbox(), metricsRecorder, clock, random);

  /**
   * Simulates a client that sends each new token with its next heartbeat, and the web adapter that
   * calls the use cases.
   */
  final class SessionClient {
    Session session;
    ProcessHeartbeatUseCase.Response response;

    /** The requirement of the last heartbeat's save if that save failed, or else {@code NONE}. */
    SaveRequirement unmetSaveRequirement;

    SessionClient(Session session) {
      this.session = session;
    }

    SessionClient sendHeartbeat(Clock nodeClock, Heartbeat heartbeat) {
      SaveSessionUseCase saveSession =
          new SaveSessionUseCase(accountUpdateService, tokenCodec, metricsRecorder, nodeClock);
      ProcessHeartbeatUseCase.Result result =
          new ProcessHeartbeatUseCase(tokenCodec, nodeClock, Duration.ofMinutes(5))
              .processHeartbeat(
                  new ProcessHeartbeatUseCase.Command(tokenCodec.encode(session), heartbeat));
      unmetSaveRequirement = SaveRequirement.NONE;
      if (result instanceof ProcessHeartbeatUseCase.SaveRequest saveRequest) {
        try {
          result = saveSession.saveSession(saveRequest);
        } catch (StorageUnavailableException unavailable) {
          unmetSaveRequirement = saveRequest.result().saveRequirement();
          result = saveSession.handleSaveFailure(saveRequest);
        }
      }
      response = (ProcessHeartbeatUseCase.Response) result;
      session = tokenCodec.decode(response.token());
      return this;
    }

    SessionClient sendHeartbeatAfter(long delayMillis) {
      return advanceClockAndSend(delayMillis, false, false);
    }

    SessionClient resumeAfter(long delayMillis) {
      return advanceClockAndSend(delayMillis, true, false);
    }

    SessionClient saveAfter(long delayMillis) {
      return advanceClockAndSend(delayMillis, false, true);
    }

    /** Returns the id of the pending presence check. */
    Optional<String> findPendingCheckId() {
      return session.presence().findPrompt().map(SessionPresence.Prompt::id);
    }

    /** Sends a heartbeat that answers the pending presence check, if there is one. */
    SessionClient answerCheckAfter(long delayMillis) {
      clock.advance(delayMillis);
      return sendHeartbeat(
          clock,
          new Heartbeat(false, false, Readings.NONE, findPendingCheckId(), Optional.empty()));
    }

    /** Sends a heartbeat every five seconds for {@code seconds}. */
    SessionClient sendHeartbeatsFor(int seconds) {
      IntStream.range(0, seconds / 5).forEach(i -> sendHeartbeatAfter(5000));
      return this;
    }

    long getAccumulatedMillis() {
      return session.getAccumulatedTime().toMillis();
    }

    private SessionClient advanceClockAndSend(long delayMillis, boolean resume, boolean save) {
      clock.advance(delayMillis);
      return sendHeartbeat(clock, new Heartbeat(resume, save, Readings.NONE));
    }
  }

  static List<WebhookEndpoint> createGlobalEndpoints(String... names) {
    return Stream.of(names).map(name -> WebhookEndpoint.of(name, Optional.empty())).toList();
  }

  static DefineTaskUseCase.Command createDefineCommand(
      ApiKey.Admin caller, TaskDefinition definition, Optional<String> reason) {
    return new DefineTaskUseCase.Command(
        caller,
        definition.key(),
        Optional.empty(),
        definition.enabled(),
        TaskFixtures.toBatch(List.of(definition)),
        TaskPrecondition.NONE,
        reason);
  }

  Task defineTask(String definitionText, EvaluatorType... extraEvaluators) {
    return defineTaskUseCase
        .defineTask(
            createDefineCommand(
                ADMIN_KEY,
                TaskFixtures.parseDefinition(definitionText, extraEvaluators),
                Optional.empty()))
        .task();
  }

  List<ApplyTasksUseCase.TaskResult> applyTasks(
      ApiKey.Admin key, boolean dryRun, String... definitionTexts) {
    TaskBatch batch =
        TaskFixtures.toBatch(
            Stream.of(definitionTexts).map(TaskFixtures::parseDefinition).toList());
    return applyTasks.applyTasks(
        new ApplyTasksUseCase.Command(key, Optional.empty(), batch, dryRun, Optional.empty()));
  }

  Task defineTaskAsTenant(String definitionText) {
    return defineTaskUseCase
        .defineTask(
            createDefineCommand(
                TENANT_KEY, TaskFixtures.parseDefinition(definitionText), Optional.empty()))
        .task();
  }

  void deleteTask(ApiKey.Admin key, String task) {
    deleteTask.deleteTask(
        new DeleteTaskUseCase.Command(
            key, new TaskKey(task), Optional.empty(), TaskPrecondition.NONE, Optional.empty()));
  }

  <T> List<T> listRows(Class<T> type) {
    return database.read(() -> database.streamAll(type).toList());
  }

  SyncTasksFileUseCase startNode() {
    return new SyncTasksFileUseCase(
        database, taskRepository, storage.tasksFileRepository(), catalogEditor);
  }

  SyncTasksFileUseCase.LoadResult loadFile(List<TaskDefinition> definitions) {
    return startNode().loadFile(definitions.toString(), TaskFixtures.toBatch(definitions));
  }

  SessionClient openSession(String task) {
    return new SessionClient(
        startSession
            .startSession(
                new StartSessionUseCase.Command(
                    caller, new TaskKey(task), new CaseId("case"), Readings.NONE))
            .session());
  }

  TaskStatus checkIn(String task) {
    return recordCheckIn
        .recordCheckIn(new RecordCheckInUseCase.Command(caller, new TaskKey(task)))
        .status();
  }

  Page<TaskStatus> listOpenTasks(PageRequest page) {
    return getUserProgress.listTasks(
        new GetUserProgressUseCase.Query(caller, Optional.empty(), false, page));
  }

  Completion waiveTask(String task, String reason, Optional<Instant> at) {
    return waiveTask
        .waiveTask(new WaiveTaskUseCase.Command(ADMIN_KEY, USER_REF, new TaskKey(task), reason, at))
        .completion();
  }

  LedgerEntry adjustPoints(long amount, String reason, String idempotencyKey) {
    return adjustPoints.adjustPoints(
        new AdjustPointsUseCase.Command(
            ADMIN_KEY, USER_REF, Posting.forAdjustment(amount, reason, idempotencyKey)));
  }

  LedgerEntry reverseEntry(long entryNumber) {
    return adjustPoints.reverseEntry(
        new AdjustPointsUseCase.ReversalCommand(ADMIN_KEY, USER_REF, entryNumber, "Undone"));
  }

  void eraseUser() {
    eraseUserData.eraseUser(ADMIN_KEY, USER_REF, Optional.empty());
  }

  TaskStatus getStatus(String task) {
    return getUserProgress.getTaskStatus(caller, new TaskKey(task));
  }

  Duration getSavedTime(String task) {
    return getStatus(task).taskProgress().evidence().totals().time();
  }

  /** Returns the saved time of each period, keyed by its start date. */
  Map<String, Duration> getSavedTimeByPeriod() {
    return getUserRecord.listProgress(USER_RECORD_QUERY).items().stream()
        .map(TaskStatus::taskProgress)
        .collect(
            toMap(
                taskProgress -> taskProgress.taskPeriod().periodStart().toString(),
                taskProgress -> taskProgress.evidence().totals().time()));
  }

  long getBalance() {
    return getUserProgress.getBalance(caller).points();
  }

  void setUserZone(String zone) {
    caller = new Caller.User(USER, ZoneSetting.findIanaZone(zone), caller.name());
  }
}
