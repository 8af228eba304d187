package dev.baton.persistence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.fake.StoragePorts;
import dev.baton.application.pagination.PageRequest;
import dev.baton.application.port.out.AccountRepository;
import dev.baton.application.port.out.AuditLogRepository;
import dev.baton.application.port.out.BulkAccountRepository;
import dev.baton.application.port.out.KeyRepository;
import dev.baton.application.port.out.ReevaluationJobRepository;
import dev.baton.application.port.out.ReportRepository;
import dev.baton.application.port.out.RetentionRepository;
import dev.baton.application.port.out.StorageContract;
import dev.baton.application.port.out.StorageContractSupport;
import dev.baton.application.port.out.TaskRepository;
import dev.baton.application.port.out.TasksFileRepository;
import dev.baton.application.port.out.TransactionRunner;
import dev.baton.application.port.out.UserHistoryRepository;
import dev.baton.application.port.out.WebhookOutbox;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.TestClock;
import dev.baton.domain.account.Account;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.UserId;
import dev.baton.domain.evaluator.EvaluatorRegistry;
import dev.baton.domain.task.AccountFetchPlan;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskKey;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;

/** Runs the contract of every storage port against the real adapter. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class JpaStorageContract implements StorageContract {
  private final Supplier<TestDatabase> databaseFactory;
  private TestDatabase database;
  private ConfigurableApplicationContext context;

  @EnableAutoConfiguration
  static class TestApplication {
    @Bean
    EvaluatorRegistry evaluators() {
      return TaskFixtures.EVALUATORS;
    }

    @Bean
    ZoneId defaultZone() {
      return TaskFixtures.DEFAULT_ZONE;
    }

    @Bean
    RandomGenerator random() {
      return new Random();
    }

    @Bean
    MeterRegistry meterRegistry() {
      return new SimpleMeterRegistry();
    }

    @Bean
    Clock clock() {
      return new TestClock();
    }
  }

  JpaStorageContract(Supplier<TestDatabase> databaseFactory) {
    this.databaseFactory = databaseFactory;
  }

  /**
   * Starts the context lazily. In {@code @BeforeAll}, a missing database would omit the tests from
   * the report instead of marking each as skipped.
   */
  @BeforeEach
  void resetDatabase() {
    if (context == null) {
      database = databaseFactory.get();
      context =
          new SpringApplicationBuilder(PersistenceConfiguration.class, TestApplication.class)
              .web(WebApplicationType.NONE)
              .properties(
                  "logging.level.root=error",
                  "logging.level.dev.baton=info",
                  "spring.main.banner-mode=off")
              .run(database.arguments().toArray(String[]::new));
    }
    Stream.of(
            "accounts",
            "tasks",
            "task_versions",
            "reevaluation_jobs",
            "tasks_files",
            "domain_counts",
            "actions",
            "shared_secret",
            "pruned",
            "clock_check",
            "endpoints")
        .forEach(table -> getJdbcTemplate().execute("delete from " + table));
    // Lowers the revision, as restoring a backup does.
    getJdbcTemplate().update("update catalogue set revision = 0, horizon = null");
    runInReadTransaction(getStorage().taskRepository()::getCatalog);
  }

  @AfterAll
  void closeContext() {
    if (context != null) {
      context.close();
      database.close();
    }
  }

  @Override
  public StoragePorts getStorage() {
    return new StoragePorts(
        context.getBean(TransactionRunner.class),
        context.getBean(AccountRepository.class),
        context.getBean(BulkAccountRepository.class),
        context.getBean(TaskRepository.class),
        context.getBean(UserHistoryRepository.class),
        context.getBean(ReportRepository.class),
        context.getBean(WebhookOutbox.class),
        context.getBean(AuditLogRepository.class),
        context.getBean(RetentionRepository.class),
        context.getBean(KeyRepository.class),
        context.getBean(ReevaluationJobRepository.class),
        context.getBean(TasksFileRepository.class));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "defaults":{}  | "defaults":{"new":1} |
          "settings":{}  | "settings":{"new":1} | new is not a setting
          checkin        | quiz                 | 'quiz'
          DAILY          | HOURLY               | HOURLY
          "format":2     | "format":3           | later version
          {"format"      | {{                   | cannot be read
          """,
      quoteCharacter = '`')
  void marksIncompatibleTaskUnusableAndPreservesItsDefinition(
      String original, String replacement, String expectedProblem) {
    String json =
        """
        {"format":2,"title":"t","evaluator":"checkin","period":"DAILY","points":1,"settings":{},"defaults":{}}\
        """
            .replace(original, replacement);
    Task task = insertAndLoadTask("default", json);
    assertThat(task.isEnabled()).isEqualTo(expectedProblem == null);
    if (expectedProblem != null) {
      assertThat(task.definition().configuredEvaluator().findProblem().orElseThrow())
          .contains(expectedProblem);
      runInWriteTransaction(() ->
          getStorage()
              .taskRepository()
              .saveAll(
                  TaskFixtures.createPlanner(getStorage().taskRepository().lockCatalog(), NOW)
                      .disable(task)
                      .listChangedTasks()));
      assertThat(
              getJdbcTemplate()
                  .queryForObject("select definition from tasks where not enabled", String.class))
          .isEqualTo(json);
    }
  }

  @Test
  void awaitsWriteThatHasNotYetInsertedItsAccount() throws InterruptedException {
    List<String> order = new CopyOnWriteArrayList<>();
    CompletableFuture<Thread> waiter = new CompletableFuture<>();
    getStorage()
        .accountRepository()
        .updateAccount(
            new UserId("domain", "new"),
            AccountFetchPlan::forProfile,
            _ -> {
              Thread thread =
                  Thread.ofPlatform()
                      .start(() -> {
                        getStorage().transactionRunner().awaitRunningWrites();
                        order.add("awaited");
                      });
              // The thread is parked on H2's lock or between two PostgreSQL lock polls, unless it
              // has returned too early.
              while (thread.isAlive()
                  && thread.getState() != Thread.State.WAITING
                  && thread.getState() != Thread.State.TIMED_WAITING) {
                Thread.onSpinWait();
              }
              order.add("written");
              return waiter.complete(thread);
            },
            _ -> {});

    waiter.join().join();
    assertThat(order).containsExactly("written", "awaited");
  }

  @Test
  void bulkUpdateSkipsLockedAccount() {
    List<UserId> users = List.of(createUser("free").user(), createUser("busy").user());

    List<Account> locked =
        getStorage()
            .transactionRunner()
            .write(() -> {
              getStorage()
                  .bulkAccountRepository()
                  .updateUnlockedByUsers(users.subList(1, 2), AccountFetchPlan.NONE, _ -> {});
              // On H2, a commit returns only after all running writes have ended, so the result is
              // passed through a future before the commit.
              CompletableFuture<List<Account>> result = new CompletableFuture<>();
              Thread.ofPlatform()
                  .start(() ->
                      runInWriteTransaction(() ->
                          result.complete(
                              getStorage()
                                  .bulkAccountRepository()
                                  .updateUnlockedByUsers(users, AccountFetchPlan.NONE, _ -> {}))));
              return result.orTimeout(1, TimeUnit.MINUTES).join();
            });

    assertThat(locked)
        .extracting(account -> account.getProfile().user())
        .containsExactly(users.getFirst());
  }

  @Test
  void acceptsMaximumCursor() {
    AccountProfile user = createUser("a");
    saveEvents(user, StorageContractSupport.createTimeCreditedEvent(TASK_PERIOD, 0));
    PageRequest maxCursorRequest =
        new PageRequest(Optional.of("99999999999999_999999999999999999"), 500);
    assertThat(
            runInReadTransaction(() ->
                    getStorage()
                        .userHistoryRepository()
                        .findSpansByUser(user, Optional.empty(), maxCursorRequest))
                .items())
        .hasSize(1);
  }

  private Task insertAndLoadTask(String zones, String definition) {
    getJdbcTemplate()
        .update(
            "insert into tasks (task_key, definition, zones, owned_by, enabled, revision) values"
                + " ('watch', ?, ?, 'API', true, 1)",
            definition,
            zones);
    getJdbcTemplate().update("update catalogue set revision = 1");
    return runInReadTransaction(getStorage().taskRepository()::getCatalog)
        .getTask(new TaskKey("watch"));
  }

  private JdbcTemplate getJdbcTemplate() {
    return context.getBean(JdbcTemplate.class);
  }
}
