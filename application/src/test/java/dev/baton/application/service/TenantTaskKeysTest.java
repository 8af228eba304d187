package dev.baton.application.service;

import static dev.baton.domain.TaskFixtures.ALL_OF_TASK;
import static dev.baton.domain.TaskFixtures.CHECK_IN_TASK;
import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static dev.baton.domain.TaskFixtures.LESSON_TASK;
import static dev.baton.domain.TaskFixtures.STREAK_TASK;
import static dev.baton.domain.TaskFixtures.assertThrown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.model.TaskPrecondition;
import dev.baton.application.security.Caller;
import dev.baton.application.service.task.DefineTaskUseCase;
import dev.baton.application.service.task.SyncTasksFileUseCase;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.account.UserId;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.task.TaskBatch;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.task.TaskProposal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tests tasks that have the same key. The fixture's user belongs to the tenant "domain". */
class TenantTaskKeysTest extends UseCaseFixture {
  private static final Caller.User OTHER_USER =
      new Caller.User(new UserId("other", "user"), Optional.empty(), Optional.empty());

  @Test
  void tenantsDefineTheSameKeyIndependently() {
    defineTask(CHECK_IN_TASK + "domains=other points=7");
    defineTaskAsTenant(CHECK_IN_TASK + "period=ONCE points=3");

    checkIn("hello");
    assertThat(getBalance()).isEqualTo(3);
    caller = OTHER_USER;
    assertThat(getStatus("hello").taskProgress().isDone()).isFalse();
    checkIn("hello");
    assertThat(getBalance()).isEqualTo(7);
  }

  @Test
  void operatorMustNameTheTenantOfAnAmbiguousKey() {
    defineTask(CHECK_IN_TASK + "domains=other points=7");
    assertThat(getPoints(Optional.empty())).isEqualTo(7);

    defineTaskAsTenant(CHECK_IN_TASK + "points=3");
    assertThat(
            assertThrown(
                BusinessRuleException.TaskKeyAmbiguousException.class,
                () -> getPoints(Optional.empty())))
        .hasMessageContaining("domain, other");
    assertThrown(
        BusinessRuleException.TaskKeyAmbiguousException.class,
        () -> deleteTask(ADMIN_KEY, "hello"));
    assertThrown(
        BusinessRuleException.TaskKeyAmbiguousException.class,
        () -> defineTask(CHECK_IN_TASK + "domains=domain,other"));
    assertThat(getPoints(Optional.of("domain"))).isEqualTo(3);

    defineTask(CHECK_IN_TASK + "points=5");
    assertThat(
            Stream.of(null, "domain", "other", "third")
                .map(Optional::ofNullable)
                .map(this::getPoints))
        .containsExactly(5L, 3L, 7L, 5L);
  }

  @Test
  void ownTaskTakesPrecedenceOverLaterTaskOfTheFile() {
    defineTaskAsTenant(DWELL_TASK + "points=3");
    SessionClient client = openSession("read").sendHeartbeatsFor(20);

    loadFile(List.of(TaskFixtures.parseDefinition(CHECK_IN_TASK + "task_key=read")));
    client.sendHeartbeatsFor(10);

    assertThat(getBalance()).isEqualTo(3);
    assertThat(listOpenTasks(SINGLE_PAGE).items())
        .extracting(status -> status.task().definition().points())
        .containsExactly(3L);
    caller = OTHER_USER;
    checkIn("read");
    assertThat(
            Stream.of("domain", "other")
                .map(tenant -> countCompletions("read", Optional.of(tenant))))
        .containsExactly(1L, 1L);
    assertThat(countCompletions("read", Optional.empty())).isOne();
  }

  @Test
  void fileYieldsToOwnTaskOfAnotherKindAndTakesOverOneOfTheSameKind() {
    defineTaskAsTenant(DWELL_TASK);
    defineTaskAsTenant(CHECK_IN_TASK);

    SyncTasksFileUseCase.LoadResult result =
        loadFile(
            Stream.of(
                    CHECK_IN_TASK + "task_key=read domains=domain",
                    CHECK_IN_TASK + "domains=domain points=9")
                .map(TaskFixtures::parseDefinition)
                .toList());

    assertThat(result.retainedTasks())
        .extracting(task -> task.getKey().value())
        .containsExactly("read");
    assertThat(listOpenTasks(SINGLE_PAGE).items())
        .extracting(status -> status.task().owner() + " " + status.task().definition().points())
        .containsExactly("FILE 9", "API 10");
  }

  @Test
  void sharedCourseCountsTheOwnTaskThatItsKeyMeans() {
    defineTask(CHECK_IN_TASK + "task_key=two period=ONCE points=0");
    defineTask(CHECK_IN_TASK + "task_key=part period=ONCE points=0");
    defineTaskAsTenant(ALL_OF_TASK + "task_key=one of=part points=1");
    defineTask(CHECK_IN_TASK + "task_key=one period=ONCE");
    defineTask(ALL_OF_TASK);

    checkIn("two");
    checkIn("part");

    assertThat(getBalance()).isEqualTo(101);
    assertThat(getTaskDefinitions.listTasks(TENANT_KEY, Optional.empty(), SINGLE_PAGE).items())
        .flatMap(item -> item.completionProblem().stream().toList())
        .isEmpty();
    assertThat(
            assertThrown(
                    BusinessRuleException.TaskInUseException.class,
                    () -> defineTaskAsTenant(ALL_OF_TASK + "task_key=one of=part enabled=false"))
                .dependants)
        .containsExactly("course");
  }

  @Test
  void cycleThroughOwnTaskIsReportedOnlyToItsTenant() {
    defineTask(CHECK_IN_TASK + "task_key=two period=ONCE");
    defineTaskAsTenant(ALL_OF_TASK + "task_key=one of=two");

    applyTasks(
        ADMIN_KEY,
        false,
        CHECK_IN_TASK + "task_key=one period=ONCE",
        CHECK_IN_TASK + "task_key=two period=ONCE requires=one");

    assertThat(
            getTaskDefinitions
                .getTask(TENANT_KEY, new TaskKey("two"), Optional.empty())
                .completionProblem())
        .hasValue("requires forms a cycle: two needs one needs two.");
    assertThat(
            getTaskDefinitions
                .getTask(ADMIN_KEY, new TaskKey("two"), Optional.empty())
                .completionProblem())
        .isEmpty();
    assertThat(listOpenTasks(SINGLE_PAGE).items()).hasSize(2);
  }

  @Test
  void editOfOwnTaskIgnoresDependantsOfOtherTenants() {
    defineTask(CHECK_IN_TASK + "domains=other");
    defineTask(STREAK_TASK + "domains=other");
    defineTaskAsTenant(CHECK_IN_TASK);

    assertThat(defineTaskAsTenant(CHECK_IN_TASK + "enabled=false").isEnabled()).isFalse();
    deleteTask(TENANT_KEY, "hello");
    assertThat(getPoints(Optional.empty())).isEqualTo(2);
  }

  @Test
  void taskKeepsItsProgressWhenItIsSharedAndLimitedAgain() {
    defineTask(CHECK_IN_TASK + "domains=third");
    defineTaskAsTenant(CHECK_IN_TASK);
    checkIn("hello");

    for (String domains : List.of("domain,other", "domain")) {
      defineTask(CHECK_IN_TASK + "domains=" + domains);
      checkIn("hello");
      assertThat(getBalance()).isEqualTo(2);
    }
  }

  @Test
  void sharedCourseCountsTheSharedTaskOnceTheOwnOneIsDeleted() {
    defineTask(CHECK_IN_TASK + "task_key=one period=ONCE");
    checkIn("one");
    defineTaskUseCase.defineTask(
        new DefineTaskUseCase.Command(
            ADMIN_KEY,
            new TaskKey("one"),
            Optional.empty(),
            true,
            new TaskBatch(
                List.of(
                    new TaskProposal(
                        0,
                        TaskFixtures.parseDefinition(LESSON_TASK + "task_key=one"),
                        Optional.of("domain"))),
                List.of()),
            TaskPrecondition.NONE,
            Optional.empty()));
    defineTask(ALL_OF_TASK + "of=one");
    runJobs.runJobs(() -> true);
    assertThat(getBalance()).isEqualTo(2);

    deleteTask(TENANT_KEY, "one");
    runJobs.runJobs(() -> true);

    assertThat(countCompletions("course", Optional.empty())).isOne();
  }

  private long getPoints(Optional<String> tenantId) {
    return getTaskDefinitions
        .getTask(ADMIN_KEY, new TaskKey("hello"), tenantId)
        .task()
        .definition()
        .points();
  }

  private long countCompletions(String key, Optional<String> tenantId) {
    return getReports
        .countCompletionsPerDay(ADMIN_KEY, new TaskKey(key), tenantId, 1)
        .firstEntry()
        .getValue();
  }
}
