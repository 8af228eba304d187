package dev.baton.bootstrap.records;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.baton.bootstrap.faults.PostgresServer;
import dev.baton.bootstrap.support.Node;
import dev.baton.bootstrap.webhook.WebhookReceiver;
import dev.baton.domain.TestClock;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiResponse;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/**
 * The upgrade repairs what 0.2.0 stored wrongly. The fixture in {@code repairs/0.2.0} was written
 * through HTTP by that version's code on a controlled clock, and is never edited. Its tasks were
 * defined on 2029-03-01. Unless another date is given, users worked on 2029-03-10, edits were made
 * on 2029-03-11 at 12:00, and no user returned after an edit. Times are in UTC. Lessons with
 * sessions pay 10 points, composites 100, and check-in lessons nothing.
 *
 * <ul>
 *   <li>ada, bob, cyd and dee finished the first 1, 2, 3 and 4 lessons of {@code course}, lesson n
 *       at 08:0n. Then {@code lesson-4} was removed from it, and {@code late-course} was defined
 *       with the first two lessons.
 *   <li>eve spent 600 s on {@code library}, a member of the yearly total {@code hours}. On
 *       2030-01-05 the member {@code unused} was removed from that total.
 *   <li>fay spent 360 s from 10:00 on {@code briefing}, the only member of {@code briefing-course},
 *       which closed on 2029-04-01. gus spent 360 s on the yearly {@code annual}. hal spent 360 s
 *       on {@code daily} on both 03-10 and 03-11. All three lessons were shortened from 600 s to
 *       300 s.
 *   <li>hal also spent 360 s on {@code closed}, which closed on 2029-04-01 and was shortened from
 *       600 s to 300 s on 2029-05-01.
 *   <li>ivy's event for {@code quiz} had occurred on 03-02 at 10:00. Her event {@code exam-1}
 *       arrived at 15:00, while {@code exam} was disabled. It was then enabled.
 *   <li>For jan, {@code class-1} was waived as of 03-03 at 10:00, {@code class-3} was finished at
 *       16:00, and on 03-11 {@code class-2} was waived as of 03-04, completing {@code
 *       class-course}.
 *   <li>kim's award of 100 points for {@code bonus} was reversed.
 *   <li>lee checked in to {@code shanghai} on 2030-01-10 at 07:00 in its zone, Asia/Shanghai.
 *   <li>In the domain acme, max finished {@code withdrawn} and ned spent 360 s on it. Then acme was
 *       taken off that task, and globex was added to acme's {@code resold} with the reason "Sold to
 *       globex".
 *   <li>{@code tasks.yaml} has a disabled task that another requires, and a yearly {@code all} that
 *       needs a {@code ONCE} member.
 * </ul>
 */
@ParameterizedClass
@ValueSource(strings = {"h2", "postgres"})
class UpgradeRepairsIT {
  private static final Path FIXTURE = Path.of("src", "test", "resources", "repairs", "0.2.0");
  private static final List<String> STORED_ENTRIES =
      List.of(
          "dee course 100",
          "ivy quiz 10",
          "jan class-course 100",
          "kim bonus 100",
          "kim bonus -100",
          "lee shanghai 1",
          "max withdrawn 10");
  private static final List<String> REPAIR_AWARDS =
      List.of(
          "cyd course 100",
          "bob late-course 100",
          "cyd late-course 100",
          "dee late-course 100",
          "fay briefing 10",
          "fay briefing-course 100",
          "gus annual 10",
          "hal daily 10");

  private static final TestClock clock = new TestClock();
  private static PostgresServer cluster;
  private static TestDatabase database;
  private static WebhookReceiver receiver;
  private static Node node;
  private static Admin admin;

  /** The ledger when the upgrade's job had finished, before any read could evaluate a user. */
  private static List<String> entriesAfterUpgrade;

  @Parameter String databaseKind;

  @BeforeParameterizedClassInvocation
  static void restoreAndUpgrade(String databaseKind) throws IOException {
    receiver = new WebhookReceiver();
    if (databaseKind.equals("h2")) {
      database = TestDatabase.createH2();
      Path directory =
          Files.createDirectories(Path.of(database.arguments().getFirst().split("=", 2)[1]));
      try (InputStream backup =
          new GZIPInputStream(Files.newInputStream(FIXTURE.resolve("baton.mv.db.gz")))) {
        Files.copy(backup, directory.resolve("baton.mv.db"));
      }
    } else {
      cluster = new PostgresServer();
      cluster.runProgramWithInput(
          Files.readString(FIXTURE.resolve("postgres.sql")),
          "psql",
          "--quiet",
          "--set=ON_ERROR_STOP=1");
      database = cluster.getDatabase();
    }
    clock.set("2030-01-11T09:00:00Z");
    startNode();
    entriesAfterUpgrade = listEntries();
  }

  @AfterParameterizedClassInvocation
  static void releaseResources() throws Exception {
    for (AutoCloseable resource : Arrays.asList(node, receiver, database, cluster)) {
      if (resource != null) {
        resource.close();
      }
    }
    node = null;
    receiver = null;
    database = null;
    cluster = null;
  }

  @Test
  void theJobPaysExactlyTheMissedAwardsAndSendsTheirWebhooks() {
    assertThat(entriesAfterUpgrade)
        .as("ledger on %s", databaseKind)
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(STORED_ENTRIES.stream(), REPAIR_AWARDS.stream()).toList());
    assertThat(admin.listItems("/reevaluations"))
        .filteredOn(job -> job.get("task_keys").isEmpty())
        .singleElement()
        .satisfies(job -> {
          assertThat(job.get("completion_count").intValue()).isEqualTo(REPAIR_AWARDS.size());
          assertThat(job.get("failure_count").intValue()).isZero();
        });
    awaitRepairWebhooks();
  }

  @Test
  void aRestartAndUsersReadsPayNobodyAgain() {
    List<String> entries = listEntries();
    // A delivery that the shutdown interrupted would not be retried on the stopped clock.
    awaitRepairWebhooks();

    node.close();
    startNode();
    for (JsonNode user : admin.listItems("/users")) {
      new Learner(
              node.api(), clock, user.get("iam_id").asString(), user.get("domain_id").asString())
          .api()
          .get("/api/growth/tasks")
          .assertOk();
    }

    assertThat(listEntries()).isEqualTo(entries).doesNotHaveDuplicates();
    assertThat(admin.listItems("/reevaluations"))
        .filteredOn(job -> job.get("task_keys").isEmpty())
        .hasSize(1);
  }

  @Test
  void coursesShowTheLessonsThatWereFinished() {
    assertThat(admin.listProgress("course"))
        .containsExactlyInAnyOrder(
            "ada 1970-01-01 todo 1/3",
            "bob 1970-01-01 todo 2/3",
            "cyd 1970-01-01 done 3/3",
            "dee 1970-01-01 done 4/4");
    assertThat(admin.listProgress("late-course"))
        .containsExactlyInAnyOrder(
            "ada 1970-01-01 todo 1/2",
            "bob 1970-01-01 done 2/2",
            "cyd 1970-01-01 done 2/2",
            "dee 1970-01-01 done 2/2");
  }

  @Test
  void aLoweredTargetPaysOnlyThePeriodsThatWereOpenAtTheEdit() {
    assertThat(listStatuses("briefing")).containsExactly("1970-01-01 done 360");
    assertThat(listStatuses("annual")).containsExactly("2029-01-01 done 360");
    assertThat(listStatuses("daily"))
        .containsExactlyInAnyOrder("2029-03-10 todo 360", "2029-03-11 done 360");
    assertThat(listStatuses("closed")).containsExactly("1970-01-01 todo 360");
  }

  @Test
  void aTargetLoweredAfterTheUpgradePaysNoEndedPeriod() {
    List<String> entries = listEntries();

    for (String task : List.of("daily", "closed", "hours")) {
      admin.editTask(task, "need_seconds", 60).assertOk();
    }
    admin.awaitJobs();

    assertThat(listStatuses("daily")).contains("2029-03-10 todo 360");
    assertThat(admin.listProgress("hours")).containsExactly("eve 2029-01-01 todo 600000/36000000");
    assertThat(listEntries()).isEqualTo(entries);
  }

  @Test
  void anEndedYearHasItsTimeAgain() {
    assertThat(admin.listProgress("hours")).containsExactly("eve 2029-01-01 todo 600000/36000000");
  }

  @ParameterizedTest
  @CsvSource({
    "ivy, quiz, 2029-03-02T10:00:00Z",
    "jan, class-1, 2029-03-03T10:00:00Z",
    "jan, class-course, 2029-03-10T16:00:00Z",
    "cyd, course, 2029-03-10T08:03:00Z",
    "dee, course, 2029-03-10T08:04:00Z",
    "dee, late-course, 2029-03-10T08:02:00Z",
    "fay, briefing, 2029-03-10T10:04:59.999Z",
    "fay, briefing-course, 2029-03-10T10:04:59.999Z"
  })
  void earnedAtIsWhenTheWorkWasDone(String user, String task, Instant expected) {
    JsonNode claims = new Learner(node, clock, user).getReceiptClaims(task);

    assertThat(Instant.ofEpochMilli(claims.required("earned_at").longValue())).isEqualTo(expected);
  }

  @Test
  void storedCoursesHaveTheirWaivedCount() {
    assertThat(admin.exportColumns("completions.csv", "iam_id", "task_key", "waived_count"))
        .contains("jan class-course 2", "dee course 0");
  }

  @Test
  void aStoredReversalHasTheTaskOfItsAward() {
    assertThat(admin.exportColumns("ledger.csv?task_key=bonus", "amount"))
        .containsExactly("100", "-100");
    assertThat(admin.exportColumns("actions.csv?task_key=bonus", "action"))
        .contains("points.reversed");
  }

  @Test
  void storedCompletionsAreCountedOnTheDateTheyWereEarned() {
    assertThat(admin.listDailyCounts("shanghai", 3))
        .containsExactly("2030-01-09 0", "2030-01-10 1", "2030-01-11 0");
    assertThat(admin.listDailyCounts("quiz", 366))
        .filteredOn(day -> !day.endsWith(" 0"))
        .containsExactly("2029-03-02 1");
  }

  @Test
  void aWithdrawnDomainHasItsHistory() {
    assertThat(
            admin
                .withBoundKey("acme")
                .exportColumns(
                    "progress.csv?task_key=withdrawn", "iam_id", "status", "elapsed_seconds"))
        .containsExactlyInAnyOrder("max done 600", "ned todo 360");
  }

  @Test
  void aStoredActionNoLongerNamesAnotherDomain() {
    assertThat(admin.withBoundKey("acme").get("/actions").assertOk().body())
        .doesNotContain("globex");
    assertThat(admin.get("/actions?task_key=resold").assertOk().body()).contains("Sold to globex");
  }

  @Test
  void aLostEventCountsWhenItIsSentAgain() {
    Learner ivy = new Learner(node, clock, "ivy");
    Instant occurredAt = Instant.parse("2029-03-10T15:00:00Z");

    ApiResponse repeat = ivy.sendEvent("exam-1", "exam.passed", occurredAt);
    ivy.sendEvent("quiz-1", "quiz.passed", Instant.parse("2029-03-02T10:00:00Z"));

    assertThat(repeat.getNode("duplicate").booleanValue()).isTrue();
    assertThat(repeat.getLong("completions/0/earned_at")).isEqualTo(occurredAt.toEpochMilli());
    assertThat(ivy.api().getBalance()).isEqualTo(20);
  }

  @Test
  void impossibleTasksLoadFromTheUnchangedFileAndNameTheirProblem() {
    assertThat(admin.get("/tasks/after-retired").assertOk().getText("completion_problem"))
        .contains("retired");
    assertThat(admin.get("/tasks/certification").assertOk().getText("completion_problem"))
        .contains("induction");
    assertThat(admin.get("/tasks/refresher").assertOk().parseJson().has("completion_problem"))
        .isFalse();
  }

  private static void startNode() {
    List<String> arguments = new ArrayList<>(Admin.buildBoundKeyArguments(0, "acme"));
    arguments.add("--baton.tasks-file=" + FIXTURE.resolve("tasks.yaml"));
    node =
        Node.start(
            database,
            clock,
            WebhookReceiver.buildArguments(List.of(receiver), arguments.toArray(String[]::new)));
    admin = Admin.of(node);
    admin.awaitJobs();
  }

  private static void awaitRepairWebhooks() {
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(() ->
            assertThat(receiver.getRequestsFor("task.completed"))
                .map(request -> request.json().get("data"))
                .map(data ->
                    "%s %s %d"
                        .formatted(
                            data.get("iam_id").asString(),
                            data.get("task_key").asString(),
                            data.get("points").intValue()))
                .containsAll(REPAIR_AWARDS));
  }

  private static List<String> listEntries() {
    return admin.exportColumns("ledger.csv", "iam_id", "task_key", "amount");
  }

  private static List<String> listStatuses(String task) {
    return admin.exportColumns(
        "progress.csv?task_key=" + task, "period_start", "status", "elapsed_seconds");
  }
}
