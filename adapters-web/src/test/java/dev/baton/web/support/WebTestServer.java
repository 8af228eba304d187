package dev.baton.web.support;

import static dev.baton.domain.TaskFixtures.CHECK_IN_TASK;
import static dev.baton.domain.TaskFixtures.COUNT_TASK;
import static dev.baton.domain.TaskFixtures.COVERAGE_TASK;
import static dev.baton.domain.TaskFixtures.DEFAULT_ZONE;
import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static dev.baton.domain.TaskFixtures.EVALUATORS;
import static dev.baton.domain.TaskFixtures.STREAK_TASK;

import dev.baton.application.fake.FakeMetricsRecorder;
import dev.baton.application.fake.InMemoryDatabase;
import dev.baton.application.fake.StoragePorts;
import dev.baton.application.model.ReceiptSettings;
import dev.baton.application.port.out.SessionTokenCodec;
import dev.baton.application.security.ApiKey;
import dev.baton.application.service.key.ManageSharedKeysUseCase;
import dev.baton.application.service.points.AdjustPointsUseCase;
import dev.baton.application.service.progress.GetUserProgressUseCase;
import dev.baton.application.service.progress.ImportCompletionsUseCase;
import dev.baton.application.service.progress.RecordCheckInUseCase;
import dev.baton.application.service.progress.RecordEventUseCase;
import dev.baton.application.service.progress.RevokeCompletionUseCase;
import dev.baton.application.service.progress.WaiveTaskUseCase;
import dev.baton.application.service.receipt.GetReceiptStatusUseCase;
import dev.baton.application.service.report.GetCalendarUseCase;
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
import dev.baton.application.service.task.SyncTasksFileUseCase;
import dev.baton.application.service.user.EraseUserDataUseCase;
import dev.baton.application.service.user.GetUserRecordUseCase;
import dev.baton.application.service.user.ListUsersUseCase;
import dev.baton.application.service.webhook.ManageWebhookDeliveriesUseCase;
import dev.baton.application.support.AccountEventPublisher;
import dev.baton.application.support.AccountLookupService;
import dev.baton.application.support.AccountUpdateService;
import dev.baton.application.support.BulkEditService;
import dev.baton.application.support.CatalogEditor;
import dev.baton.application.support.EvaluatorErrorHandler;
import dev.baton.application.support.ReceiptIssuer;
import dev.baton.application.webhook.WebhookEndpoints;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.task.CatalogLimits;
import dev.baton.web.WebAdapterConfiguration;
import dev.baton.web.in.executor.BlockingExecutors;
import dev.baton.web.in.http.CursorCipher;
import dev.baton.web.in.netty.BasePath;
import dev.baton.web.in.netty.PipelineCustomizer;
import dev.baton.web.in.security.ApiKeyRegistry;
import dev.baton.web.in.security.ClaimsValidator;
import dev.baton.web.in.security.UserRateLimiter;
import dev.baton.web.in.security.UserTokenVerifier;
import dev.baton.web.out.token.AesReceiptIdCodec;
import dev.baton.web.out.token.JwtReceiptSigner;
import dev.baton.web.out.token.JwtSessionTokenCodec;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.webflux.autoconfigure.WebFluxProperties;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Import;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.http.client.ReactorResourceFactory;

/**
 * A server that runs the web adapter and the real use cases on in-memory fakes, without a database.
 */
public record WebTestServer(ConfigurableApplicationContext context, ApiClient api)
    implements AutoCloseable {
  public static final String ORIGIN = "https://learn.example.com";
  public static final String SIGNING_KEY = "a-signing-key-for-tests-only-0123456789";

  private static final List<String> TASKS =
      List.of(
          DWELL_TASK + "task_key=case-view-daily",
          COVERAGE_TASK + "task_key=clip-watch cases=relay-clip",
          CHECK_IN_TASK + "task_key=check-in-daily",
          COUNT_TASK + "task_key=quiz-weekly event=quiz.passed",
          STREAK_TASK + "task_key=check-in-streak of=check-in-daily");

  @EnableAutoConfiguration
  @Import({
    WebAdapterConfiguration.class,
    AccountEventPublisher.class,
    AccountUpdateService.class,
    BulkEditService.class,
    EvaluatorErrorHandler.class,
    CatalogEditor.class,
    AccountLookupService.class,
    ReceiptIssuer.class,
    AdjustPointsUseCase.class,
    GetHoursUseCase.class,
    ImportCompletionsUseCase.class,
    RevokeCompletionUseCase.class,
    GetTaskDefinitionsUseCase.class,
    ApplyTasksUseCase.class,
    DefineTaskUseCase.class,
    DeleteTaskUseCase.class,
    EraseUserDataUseCase.class,
    GetUserRecordUseCase.class,
    ListReevaluationJobsUseCase.class,
    ListUsersUseCase.class,
    GetCalendarUseCase.class,
    GetReportsUseCase.class,
    GetReceiptStatusUseCase.class,
    RecordCheckInUseCase.class,
    RecordEventUseCase.class,
    ManageWebhookDeliveriesUseCase.class,
    SaveSessionUseCase.class,
    ManageSharedKeysUseCase.class,
    StartSessionUseCase.class,
    SyncTasksFileUseCase.class,
    GetUserProgressUseCase.class,
    WaiveTaskUseCase.class
  })
  static class TestApplication {}

  public static WebTestServer start(Clock clock, Duration idleTimeout) {
    InMemoryDatabase memory = new InMemoryDatabase();
    StoragePorts storage = memory.createStorage();
    SessionTokenCodec tokenCodec =
        new JwtSessionTokenCodec(
            List.of(SIGNING_KEY), "a-key-for-presence-checks-in-tests-01", EVALUATORS);
    JwtReceiptSigner receiptSigner = new JwtReceiptSigner(JwtReceiptSigner.generateKeyPem());
    ReplaceableExecutor executor = new ReplaceableExecutor();
    ApiKeyRegistry apiKeys =
        new ApiKeyRegistry(
            Map.of(ApiClient.API_KEY, ApiKey.of("tests", ApiKey.Scope.ADMIN, Optional.empty())));
    List<Object> beans =
        List.of(
            memory,
            storage.accountRepository(),
            storage.taskRepository(),
            storage.userHistoryRepository(),
            storage.outbox(),
            storage.auditLogRepository(),
            storage.keyRepository(),
            storage.jobRepository(),
            storage.tasksFileRepository(),
            receiptSigner,
            new AesReceiptIdCodec("for tests"),
            new ReceiptSettings(Optional.empty(), false),
            new FakeMetricsRecorder(),
            new CatalogLimits(48 << 20, 8 << 20),
            new CursorCipher("for tests"),
            new WebhookEndpoints(List.of()),
            new SimpleMeterRegistry(),
            executor,
            new BlockingExecutors(executor, executor, executor, executor),
            new Random(1),
            clock,
            DEFAULT_ZONE,
            EVALUATORS,
            tokenCodec,
            new ProcessHeartbeatUseCase(tokenCodec, clock, Duration.ofMinutes(5)),
            UserTokenVerifier.fromSecret(
                ApiClient.IDENTITY_SECRET,
                new ClaimsValidator(
                    Optional.empty(),
                    List.of("baton"),
                    List.of(),
                    ClaimsValidator.ClaimNames.DEFAULT),
                clock),
            apiKeys,
            new UserRateLimiter(400, 20, clock),
            new PipelineCustomizer(
                List.of(ORIGIN), idleTimeout, new BasePath(new WebFluxProperties()), apiKeys));
    ConfigurableApplicationContext applicationContext =
        new SpringApplicationBuilder(TestApplication.class)
            .initializers(
                (ApplicationContextInitializer<GenericApplicationContext>)
                    context -> {
                      beans.forEach(bean ->
                          context
                              .getBeanFactory()
                              .registerSingleton(bean.getClass().getName(), bean));
                      context.registerBean(
                          ReactorResourceFactory.class, WebTestServer::createIsolatedEventLoops);
                    })
            .properties(
                "server.address=127.0.0.1",
                "server.port=0",
                "server.max-http-request-header-size=32KB",
                "logging.level.root=error",
                "spring.main.banner-mode=off",
                "spring.web.resources.add-mappings=false")
            .run();
    applicationContext
        .getBean(ManageSharedKeysUseCase.class)
        .publishPublicKey(receiptSigner.getKeyId(), receiptSigner.getPublicKeyJson());
    applicationContext
        .getBean(SyncTasksFileUseCase.class)
        .loadFile(
            "digest",
            TaskFixtures.toBatch(TASKS.stream().map(TaskFixtures::parseDefinition).toList()));
    return new WebTestServer(
        applicationContext,
        ApiClient.forPort(
            applicationContext
                .getEnvironment()
                .getRequiredProperty("local.server.port", Integer.class)));
  }

  /** Creates event loops for one server, so that closing it does not stop other servers. */
  public static ReactorResourceFactory createIsolatedEventLoops() {
    ReactorResourceFactory resourceFactory = new ReactorResourceFactory();
    resourceFactory.setUseGlobalResources(false);
    resourceFactory.setShutdownQuietPeriod(Duration.ZERO);
    return resourceFactory;
  }

  public <T> T getBean(Class<T> type) {
    return context.getBean(type);
  }

  @Override
  public void close() {
    context.close();
  }

  /** Runs tasks on a cached thread pool, unless a test replaces the delegate. */
  public static final class ReplaceableExecutor implements Executor {
    public static final Executor DEFAULT_DELEGATE = Executors.newCachedThreadPool();

    public volatile Executor delegate = DEFAULT_DELEGATE;

    @Override
    public void execute(Runnable task) {
      delegate.execute(task);
    }
  }
}
