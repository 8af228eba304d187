package dev.baton.application.service;

import static dev.baton.domain.TaskFixtures.ALL_OF_TASK;
import static dev.baton.domain.TaskFixtures.CHECK_IN_TASK;
import static dev.baton.domain.TaskFixtures.COUNT_TASK;
import static dev.baton.domain.TaskFixtures.COVERAGE_TASK;
import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static dev.baton.domain.TaskFixtures.LESSON_TASK;
import static dev.baton.domain.TaskFixtures.STREAK_TASK;
import static dev.baton.domain.TaskFixtures.assertInvalid;
import static dev.baton.domain.TaskFixtures.assertThrown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.model.TaskDescription;
import dev.baton.application.pagination.PageRequest;
import dev.baton.application.security.UserRef;
import dev.baton.application.service.progress.RecordEventUseCase;
import dev.baton.application.service.progress.WaiveTaskUseCase;
import dev.baton.application.webhook.WebhookEndpoint;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.task.AllowedTenants;
import dev.baton.domain.task.TaskKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tests tenant isolation. The fixture's user belongs to the tenant "domain". */
class TenantIsolationTest extends UseCaseFixture {

  @Test
  void hidesTasksOfOtherTenantsFromUser() {
    defineTask(DWELL_TASK + "domains=other");
    defineTask(CHECK_IN_TASK + "domains=other,third");
    defineTask(COUNT_TASK + "domains=other need_count=1");
    defineTask(LESSON_TASK + "task_key=ours domains=domain,other");

    assertThat(listOpenTasks(SINGLE_PAGE).items())
        .extracting(item -> item.task().getKey().value())
        .containsExactly("ours");
    for (Runnable call :
        List.<Runnable>of(
            () -> getStatus("read"),
            () -> openSession("read"),
            () -> checkIn("hello"),
            () -> waiveTask("hello", "Why", Optional.of(clock.instant())))) {
      assertThrown(BusinessRuleException.TaskNotFoundException.class, call);
    }
    assertThat(assertInvalid(() -> listOpenTasks(new PageRequest(Optional.of("read"), 1))).field())
        .isEqualTo("cursor");
    assertThat(
            recordEvent
                .recordEvent(
                    new RecordEventUseCase.Command(
                        ADMIN_KEY,
                        USER_REF,
                        "1",
                        "passed",
                        Optional.empty(),
                        Optional.empty(),
                        Readings.NONE))
                .result()
                .countedTaskCount())
        .isZero();
    assertThat(getBalance()).isZero();
  }

  @Test
  void sharedTaskDoesNotAdvanceTasksOfOtherTenants() {
    defineTask(CHECK_IN_TASK);
    defineTask(STREAK_TASK + "domains=other need_days=1");
    defineTask(ALL_OF_TASK + "domains=other of=hello");
    defineTask(ALL_OF_TASK + "task_key=ours domains=domain of=hello points=7");

    checkIn("hello");

    assertThat(getBalance()).isEqualTo(2 + 7);
  }

  @Test
  void paysNothingForTaskWithdrawnDuringSession() {
    defineTask(DWELL_TASK);
    SessionClient client = openSession("read").sendHeartbeatsFor(25);
    defineTask(DWELL_TASK + "domains=other");

    assertThrown(
        BusinessRuleException.TaskNotFoundException.class, () -> client.sendHeartbeatAfter(5000));
    assertThat(getBalance()).isZero();
  }

  @Test
  void rejectsTaskWhoseDependencyIsUnavailableToItsTenants() {
    defineTask(CHECK_IN_TASK + "domains=a,b");
    defineTask(STREAK_TASK + "domains=b");

    assertThat(assertInvalid(() -> defineTask(DWELL_TASK + "requires=hello")).field())
        .isEqualTo("requires");
    assertThat(assertInvalid(() -> defineTask(STREAK_TASK + "domains=b,c")).field())
        .isEqualTo("of");
  }

  @Test
  void rejectsWithdrawingATaskThatTheTenantsOwnTasksNeed() {
    defineTask(CHECK_IN_TASK);
    defineTaskAsTenant(DWELL_TASK + "requires=hello");
    defineTaskAsTenant(ALL_OF_TASK + "of=hello,read");

    assertThat(
            assertThrown(
                    BusinessRuleException.TaskInUseException.class,
                    () -> defineTask(CHECK_IN_TASK + "domains=other"))
                .dependants)
        .containsExactly("course", "read");
  }

  @Test
  void tenantKeyEditsOnlyOwnTasksAndSeesNoOtherTenant() {
    defineTask(CHECK_IN_TASK + "domains=domain,other");
    defineTask(COUNT_TASK + "domains=other");
    defineTask(COVERAGE_TASK);

    assertThat(defineTaskAsTenant(DWELL_TASK + "requires=hello").definition().allowedTenants())
        .isEqualTo(AllowedTenants.of("domain"));
    for (String task :
        List.of(CHECK_IN_TASK, COVERAGE_TASK + "points=1", DWELL_TASK + "domains=domain,other")) {
      assertThrown(BusinessRuleException.ForbiddenException.class, () -> defineTaskAsTenant(task));
    }
    assertThat(assertInvalid(() -> defineTaskAsTenant(DWELL_TASK + "requires=quiz")))
        .hasMessageContaining("does not exist");
    assertThat(
            getTaskDefinitions
                .listTasks(TENANT_KEY, Optional.empty(), SINGLE_PAGE)
                .map(TaskDescription::task)
                .items())
        .extracting(item ->
            item.getKey()
                + " "
                + item.definition().allowedTenants().tenantIds()
                + " "
                + item.owner())
        .containsExactly("hello [domain] OPERATOR", "read [domain] API", "watch [] OPERATOR");
  }

  @Test
  void endpointNeverInheritsDeliveriesOfOtherTenant() {
    List<String> ids = new ArrayList<>();
    for (String configuration : List.of("hook a", "fixed a", "other b", "other a", "other")) {
      String[] spec = configuration.split(" ", -1);
      WebhookEndpoint configured = WebhookEndpoint.of(spec[0], Stream.of(spec).skip(1).findFirst());
      ids.add(registerEndpoints.registerEndpoints(List.of(configured)).all().get(0).id());
    }

    assertThat(ids).containsExactly("hook of a", "hook of a", "other of b", "other of a", "other");
  }

  @Test
  void erasesAllDataOfOneTenantOnly() {
    defineTask(CHECK_IN_TASK);
    checkIn("hello");
    for (int i = 0; i < 120; i++) {
      waiveTask.waiveTask(
          new WaiveTaskUseCase.Command(
              ADMIN_KEY,
              new UserRef(Optional.of("gone"), "user" + i),
              new TaskKey("hello"),
              "Why",
              Optional.of(clock.instant())));
    }

    assertThrown(
        BusinessRuleException.ForbiddenException.class,
        () -> eraseUserData.eraseTenant(TENANT_KEY, "gone", Optional.empty()));
    assertThat(eraseUserData.eraseTenant(ADMIN_KEY, "gone", Optional.of("Left"))).isEqualTo(120);

    assertThat(database.snapshotRows().toString())
        .doesNotContain("iamId=user119", "Optional[user119]", "Why")
        .containsOnlyOnce("DOMAIN_ERASED");
    assertThat(
            getReports
                .countCompletionsPerDay(ADMIN_KEY, new TaskKey("hello"), Optional.empty(), 1)
                .values())
        .containsExactly(1L);
    assertThat(getBalance()).isEqualTo(2);
  }
}
