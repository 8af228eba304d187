package dev.baton.bootstrap.records;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.baton.application.ConcurrentCalls;
import dev.baton.bootstrap.support.Jar;
import dev.baton.bootstrap.webhook.WebhookReceiver;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiClient;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/**
 * A re-evaluation job survives {@code kill -9}, is shared by the nodes, and pays each user once.
 */
@Tag("slow")
class ReevaluationDurabilityIT {
  private static final int USER_COUNT = 600;
  private static final int THREAD_COUNT = 4;
  private static final Duration TIMEOUT = Duration.ofMinutes(3);
  private static final List<String> USERS =
      IntStream.range(0, USER_COUNT).mapToObj("user-%03d"::formatted).toList();

  @AutoClose private final WebhookReceiver receiver = new WebhookReceiver();

  /**
   * Blocks every insert of a course completion after the first half, until it is closed. The job is
   * then incomplete at the kill, however fast the machine is.
   */
  private static final class CompletionBarrier implements AutoCloseable {
    private final int lockId = ThreadLocalRandom.current().nextInt(1, Integer.MAX_VALUE);
    private final SingleConnectionDataSource connection;
    private final JdbcTemplate sql;

    CompletionBarrier(TestDatabase database) {
      connection = new SingleConnectionDataSource(database.url(), true);
      sql = new JdbcTemplate(connection);
      sql.execute("select pg_advisory_lock(" + lockId + ")");
      sql.execute(
          """
          create function block_completion() returns trigger language plpgsql as $$
          begin
            if (select count(*) from completions where task_key = 'course') >= %d then
              perform pg_advisory_xact_lock_shared(%d);
            end if;
            return new;
          end $$;
          create trigger block_completion before insert on completions
            for each row execute function block_completion()
          """
              .formatted(USER_COUNT / 2, lockId));
    }

    /** Waits until an insert is blocked, and returns its connection's {@code ApplicationName}. */
    String awaitBlockedNode() {
      return await()
          .atMost(TIMEOUT)
          .until(
              () ->
                  sql.queryForList(
                      "select application_name from pg_locks join pg_stat_activity using (pid)"
                          + " where locktype = 'advisory' and not granted and objid::bigint = ?",
                      String.class,
                      lockId),
              names -> !names.isEmpty())
          .getFirst();
    }

    int countCompletions() {
      return sql.queryForObject(
          "select count(*) from completions where task_key = 'course'", Integer.class);
    }

    @Override
    public void close() {
      connection.destroy();
    }
  }

  @Test
  void aJobKilledMidwayIsFinishedAfterARestart() {
    try (TestDatabase database = TestDatabase.createPostgres()) {
      try (Jar jar = startJar(database);
          CompletionBarrier barrier = new CompletionBarrier(database)) {
        seedAndEditCourse(jar);
        barrier.awaitBlockedNode();
        jar.kill();
        assertThat(barrier.countCompletions()).isBetween(1, USER_COUNT - 1);
      }
      try (Jar restarted = startJar(database)) {
        assertEveryUserIsPaidOnce(restarted);
      }
    }
  }

  @Test
  void onH2AJobSurvivesAKillAfterItsFirstAward() {
    try (TestDatabase database = TestDatabase.createH2()) {
      try (Jar jar = startJar(database)) {
        Admin admin = seedAndEditCourse(jar);
        await()
            .atMost(TIMEOUT)
            .pollInterval(Duration.ofMillis(10))
            .until(() -> !admin.exportRows("ledger.csv").isEmpty());
        jar.kill();
      }
      try (Jar restarted = startJar(database)) {
        assertEveryUserIsPaidOnce(restarted);
      }
    }
  }

  @Test
  void anotherNodeFinishesTheJobOfAKilledNode() {
    try (TestDatabase database = TestDatabase.createPostgres();
        Jar first = startNamedJar(database, "first");
        Jar second = startNamedJar(database, "second")) {
      List<Jar> victimThenSurvivor;
      try (CompletionBarrier barrier = new CompletionBarrier(database)) {
        seedAndEditCourse(first);
        victimThenSurvivor =
            switch (barrier.awaitBlockedNode()) {
              case "first" -> List.of(first, second);
              case "second" -> List.of(second, first);
              case String name -> throw new AssertionError("Unexpected application_name " + name);
            };
        victimThenSurvivor.getFirst().kill();
        assertThat(barrier.countCompletions()).isLessThan(USER_COUNT);
      }
      assertEveryUserIsPaidOnce(victimThenSurvivor.getLast());
    }
  }

  @Test
  void twoNodesAndUsersReadsRaceWithoutPayingTwice() {
    try (TestDatabase database = TestDatabase.createPostgres();
        Jar first = startJar(database);
        Jar second = startJar(database)) {
      seedAndEditCourse(first);

      // Every third user reads on both nodes. The others are left to the job.
      ConcurrentCalls.runAll(
          2,
          index -> {
            ApiClient node = (index == 0 ? first : second).api();
            for (int user = 0; user < USER_COUNT; user += 3) {
              assertThat(
                      node.asUser(USERS.get(user))
                          .get("/api/growth/tasks/course")
                          .assertOk()
                          .getText("today_status"))
                  .isEqualTo("done");
            }
            return index;
          });

      assertEveryUserIsPaidOnce(second);
    }
  }

  /** Gives every user the first of a course's two lessons, and then removes the second. */
  private static Admin seedAndEditCourse(Jar jar) {
    Admin admin = new Admin(jar.api().asBackend());
    List<String> lessons = admin.defineCheckIns(2);
    admin.putTask("course", Admin.formatCourse("ONCE", lessons)).assertOk();
    ConcurrentCalls.runAll(
        THREAD_COUNT,
        thread -> {
          for (int user = thread; user < USER_COUNT; user += THREAD_COUNT) {
            jar.api()
                .asUser(USERS.get(user))
                .post("/api/growth/tasks/" + lessons.getFirst() + "/check-ins", "")
                .assertOk();
          }
          return thread;
        });
    admin.awaitJobs();
    admin.editTask("course", "of", lessons.subList(0, 1)).assertOk();
    return admin;
  }

  private void assertEveryUserIsPaidOnce(Jar jar) {
    Admin admin = new Admin(jar.api().asBackend());
    admin.awaitJobs();

    assertThat(admin.exportColumns("completions.csv?task_key=course", "iam_id"))
        .containsExactlyInAnyOrderElementsOf(USERS);
    assertThat(admin.exportColumns("ledger.csv", "iam_id", "balance"))
        .containsExactlyInAnyOrderElementsOf(USERS.stream().map(user -> user + " 100").toList());
    assertThat(admin.listJobs("course").getFirst().get("failure_count").longValue()).isZero();
    await()
        .atMost(TIMEOUT)
        .untilAsserted(() ->
            assertThat(getCourseWebhooksById().values())
                .containsExactlyInAnyOrderElementsOf(USERS));
  }

  /** The {@code iam_id} of each {@code task.completed} webhook of the course, by webhook-id. */
  private Map<String, String> getCourseWebhooksById() {
    return receiver.getRequestsFor("\"task_key\":\"course\"").stream()
        .filter(request -> request.json().get("type").asString().equals("task.completed"))
        .collect(
            toMap(
                request -> request.headers().get("webhook-id"),
                request -> request.json().at("/data/iam_id").asString(),
                (first, _) -> first));
  }

  private Jar startNamedJar(TestDatabase database, String name) {
    return startJar(
        database, "--spring.datasource.url=" + database.url() + "&ApplicationName=" + name);
  }

  private Jar startJar(TestDatabase database, String... arguments) {
    return Jar.start(database, WebhookReceiver.buildArguments(List.of(receiver), arguments));
  }
}
