package dev.baton.bootstrap.protocol;

import static dev.baton.domain.TaskFixtures.ALL_OF_TASK;
import static dev.baton.domain.TaskFixtures.LESSON_TASK;
import static dev.baton.domain.TaskFixtures.TOTAL_TIME_TASK;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.metrics.IMetricsTracker;
import dev.baton.application.service.task.SyncTasksFileUseCase;
import dev.baton.bootstrap.support.Node;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.TestClock;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import jakarta.persistence.EntityManagerFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hibernate.SessionFactory;
import org.hibernate.stat.Statistics;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;

/**
 * Tests how much database work each request causes, and on which threads, as observed at the
 * connection pool.
 */
class StorageUseIT {
  private static final TestClock clock = new TestClock();
  private static final List<Thread> connectionThreads = new CopyOnWriteArrayList<>();
  private static final AtomicInteger writeCount = new AtomicInteger();

  @AutoClose
  private static final Node node =
      Node.start(
          TestDatabase.createH2(), clock, context -> context.registerBean(PoolListener.class));

  private final Statistics statistics =
      node.getBean(EntityManagerFactory.class).unwrap(SessionFactory.class).getStatistics();
  private final String userId = ApiClient.generateName("user");
  private final ApiClient user = node.api().asUser(userId);

  static class PoolListener
      implements BeanPostProcessor, IMetricsTracker, TransactionExecutionListener {
    @Override
    public void beforeBegin(TransactionExecution transaction) {
      writeCount.addAndGet(transaction.isReadOnly() ? 0 : 1);
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
      if (bean instanceof HikariDataSource pool) {
        pool.setMetricsTrackerFactory((poolName, state) -> this);
      }
      return bean;
    }

    @Override
    public void recordConnectionAcquiredNanos(long nanos) {
      connectionThreads.add(Thread.currentThread());
    }
  }

  /** Stops the background poll, whose queries would be counted with those of the requests. */
  @BeforeAll
  static void stopPollingForJobs() {
    node.context().getBean("reevaluationScheduler", ThreadPoolTaskScheduler.class).shutdown();
  }

  @BeforeEach
  void startCounting() {
    statistics.setStatisticsEnabled(true);
    connectionThreads.clear();
  }

  @Test
  void ordinaryHeartbeatsAcquireNoConnection() {
    ApiResponse reply =
        user.startSession(
                user.defineTask(
                    "{'evaluator':'dwell','period':'ONCE','points':1,'need_seconds':600}"))
            .assertOk();
    assertThat(connectionThreads).isNotEmpty();
    connectionThreads.clear();

    for (int heartbeat = 0; heartbeat < 59; heartbeat++) {
      clock.advance(5000);
      reply = user.sendHeartbeat(reply).assertOk();
    }

    assertThat(reply.getLong("accumulated_ms")).isEqualTo(295_000);
    assertThat(connectionThreads).isEmpty();
  }

  @Test
  void jdbcRunsOnlyOnStorageThreads() {
    String task =
        user.defineTask("{'evaluator':'dwell','period':'ONCE','points':1,'need_seconds':1}");
    ApiResponse start = user.startSession(task);
    clock.advance(1000);

    user.sendHeartbeat(start).assertOk();
    Stream.of("/api/growth/tasks", "/api/growth/points/entries", "/actuator/health")
        .forEach(path -> user.get(path).assertOk());
    Stream.of("/api/admin/users/" + userId, "/api/admin/exports/time.csv", "/actuator/prometheus")
        .forEach(path -> user.asBackend().get(path).assertOk());

    assertThat(connectionThreads)
        .isNotEmpty()
        .allSatisfy(thread -> assertThat(thread.getName()).matches("(storage|saves|backend)-.*"));
  }

  @Test
  void fortyFiveMinuteSessionUsesTenWriteTransactions() {
    String task =
        user.defineTask("{'evaluator':'dwell','period':'ONCE','points':1,'need_seconds':2700}");
    writeCount.set(0);
    int heartbeatCount = 0;

    for (ApiResponse reply = user.startSession(task);
        reply.getText("today_status").equals("todo");
        heartbeatCount++) {
      clock.advance(reply.getLong("next_beat_in_ms"));
      reply = user.sendHeartbeat(reply).assertOk();
    }

    assertThat(List.of(heartbeatCount, writeCount.get())).containsExactly(540, 10);
  }

  @Test
  void fiveThousandTasksAddNoStatementToListOrEvent() {
    List<List<Long>> statements = new ArrayList<>();
    for (int taskCount : List.of(10, 5000)) {
      node.getBean(SyncTasksFileUseCase.class)
          .loadFile(
              "digest",
              TaskFixtures.toBatch(
                  IntStream.range(0, taskCount)
                      .mapToObj(i ->
                          TaskFixtures.parseDefinition(
                              TaskFixtures.COUNT_TASK + "period=ONCE task_key=a" + i))
                      .toList()));
      String otherUserId = ApiClient.generateName("user");
      Function<String, ApiResponse> event =
          id ->
              user.asBackend()
                  .post(
                      "/api/admin/events",
                      Map.of("event_id", id, "name", "passed", "iam_id", otherUserId))
                  .assertOk();
      assertThat(event.apply("first").getLong("tasks")).isEqualTo(taskCount);

      statements.add(
          List.of(
              countStatements(
                  () -> assertThat(event.apply("second").getLong("tasks")).isEqualTo(taskCount)),
              countStatements(() ->
                  assertThat(
                          user.asUser(otherUserId)
                              .get("/api/growth/tasks?limit=500")
                              .getLong("items/9/progress/current"))
                      .isEqualTo(2))));
    }

    assertThat(statements).containsExactly(List.of(5L, 1L), List.of(5L, 1L));
  }

  @Test
  void readAndStartUseOneStatementEach() {
    String task =
        user.defineTask("{'evaluator':'dwell','period':'DAILY','points':1,'need_seconds':9}");
    user.sendHeartbeat(user.startSession(task), "save", true).assertOk();

    assertThat(countStatements(() -> user.get("/api/growth/tasks/" + task).assertOk())).isOne();
    assertThat(countStatements(() -> user.startSession(task).assertOk())).isOne();
  }

  @Test
  void twoHundredLessonsAddAtMostOneStatementPerSave() {
    List<Long> statements = new ArrayList<>();
    for (int lessonCount : List.of(2, 200)) {
      List<String> keys =
          IntStream.range(0, lessonCount).mapToObj(i -> "l" + lessonCount + "-" + i).toList();
      List<String> file =
          new ArrayList<>(
              keys.stream()
                  .map(key -> LESSON_TASK + "need_seconds=5 exclusive=desk task_key=" + key)
                  .toList());
      file.add(ALL_OF_TASK + "task_key=course" + lessonCount + " of=" + String.join(",", keys));
      file.add(
          TOTAL_TIME_TASK
              + "task_key=hours"
              + lessonCount
              + " need_seconds=5 of="
              + String.join(",", keys));
      node.getBean(SyncTasksFileUseCase.class)
          .loadFile(
              "digest",
              TaskFixtures.toBatch(file.stream().map(TaskFixtures::parseDefinition).toList()));
      long last = 0;
      for (String key : keys) {
        ApiResponse started = user.startSession(key).assertOk();
        clock.advance(5000);
        last =
            countStatements(() ->
                assertThat(user.sendHeartbeat(started).getText("outcome")).isEqualTo("completed"));
      }
      assertThat(user.get("/api/growth/tasks/course" + lessonCount).getText("today_status"))
          .isEqualTo("done");
      statements.add(last);
    }
    assertThat(statements.get(1)).isLessThanOrEqualTo(statements.get(0) + 1).isLessThan(15);
  }

  private long countStatements(Runnable call) {
    statistics.clear();
    call.run();
    return statistics.getPrepareStatementCount();
  }
}
