package dev.baton.application.service;

import static dev.baton.domain.TaskFixtures.CHECK_IN_TASK;
import static dev.baton.domain.TaskFixtures.assertThrown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.model.TaskPrecondition;
import dev.baton.application.security.Caller;
import dev.baton.application.service.task.ApplyTasksUseCase;
import dev.baton.application.service.task.DeleteTaskUseCase;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.account.UserId;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.task.TaskBatch;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.task.TaskProposal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Compares random histories of definitions, deletions and check-ins under one key with a model. */
class TaskIdentityPropertyTest {
  private static final List<String> TENANTS = List.of("a", "b", "c");
  private static final String SHARED = "";

  /** A task of the model, and the tenants whose user it has paid. */
  private record ModelTask(int points, Set<String> paidTenants) {}

  @Property(seed = "27", tries = 60)
  void eachTaskPaysEachUserOnce(@ForAll long seed) {
    Random random = new Random(seed);
    UseCaseFixture fixture = new UseCaseFixture();
    Map<String, ModelTask> tasksByOwner = new HashMap<>();
    Map<String, Long> expectedBalances = new HashMap<>();
    for (int step = 1; step <= 40; step++) {
      fixture.clock.advance(1000);
      String tenant = TENANTS.get(random.nextInt(TENANTS.size()));
      String owner = random.nextInt(3) == 0 ? SHARED : tenant;
      fixture.caller =
          new Caller.User(new UserId(tenant, "user"), Optional.empty(), Optional.empty());
      switch (random.nextInt(4)) {
        case 0 -> {
          defineTask(fixture, owner, step);
          tasksByOwner.put(
              owner,
              new ModelTask(
                  step,
                  tasksByOwner.getOrDefault(owner, new ModelTask(0, new HashSet<>())).paidTenants));
        }
        case 1 ->
            Optional.ofNullable(tasksByOwner.remove(owner))
                .ifPresent(_ ->
                    fixture.deleteTask.deleteTask(
                        new DeleteTaskUseCase.Command(
                            UseCaseFixture.ADMIN_KEY,
                            new TaskKey("hello"),
                            toTenantId(owner),
                            TaskPrecondition.NONE,
                            Optional.empty())));
        default -> {
          ModelTask task = tasksByOwner.getOrDefault(tenant, tasksByOwner.get(SHARED));
          if (task == null) {
            assertThrown(
                BusinessRuleException.TaskNotFoundException.class, () -> fixture.checkIn("hello"));
          } else {
            fixture.checkIn("hello");
            expectedBalances.merge(
                tenant, task.paidTenants.add(tenant) ? task.points : 0L, Long::sum);
          }
        }
      }
      assertThat(fixture.getBalance())
          .as("step %d", step)
          .isEqualTo(expectedBalances.getOrDefault(tenant, 0L));
    }
  }

  private static void defineTask(UseCaseFixture fixture, String owner, int points) {
    TaskProposal proposal =
        new TaskProposal(
            0,
            TaskFixtures.parseDefinition(CHECK_IN_TASK + "period=ONCE points=" + points),
            toTenantId(owner));
    fixture.applyTasks.applyTasks(
        new ApplyTasksUseCase.Command(
            UseCaseFixture.ADMIN_KEY,
            Optional.empty(),
            new TaskBatch(List.of(proposal), List.of()),
            false,
            Optional.empty()));
  }

  private static Optional<String> toTenantId(String owner) {
    return Optional.of(owner).filter(id -> !id.equals(SHARED));
  }
}
