package dev.baton.application.service.task;

import dev.baton.application.model.TaskDescription;
import dev.baton.application.model.TaskPrecondition;
import dev.baton.application.port.out.TaskRepository;
import dev.baton.application.port.out.TransactionRunner;
import dev.baton.application.security.ApiKey;
import dev.baton.application.security.TaskProposalResolver;
import dev.baton.application.security.TenantIsolation;
import dev.baton.application.support.CatalogEditor;
import dev.baton.domain.task.CatalogChange;
import dev.baton.domain.task.CatalogChangePlanner;
import dev.baton.domain.task.InvalidTasksException;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskBatch;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.task.TaskProposal;
import java.time.Clock;
import java.util.Optional;

/** Creates or edits one task through the API. */
public final class DefineTaskUseCase {

  private final TransactionRunner transactionRunner;
  private final TaskRepository taskRepository;
  private final CatalogEditor catalogEditor;
  private final Clock clock;

  public DefineTaskUseCase(
      TransactionRunner transactionRunner,
      TaskRepository taskRepository,
      CatalogEditor catalogEditor,
      Clock clock) {
    this.transactionRunner = transactionRunner;
    this.taskRepository = taskRepository;
    this.catalogEditor = catalogEditor;
    this.clock = clock;
  }

  /**
   * A request to define the task {@code key}.
   *
   * @param definition a batch of one. It has errors if the task's evaluator is unusable, and such a
   *     task can still be disabled
   */
  public record Command(
      ApiKey.Admin caller,
      TaskKey key,
      Optional<String> tenantId,
      boolean enabled,
      TaskBatch definition,
      TaskPrecondition precondition,
      Optional<String> reason) {}

  /**
   * Creates or replaces one task. If the command disables a task whose evaluator is unusable, only
   * {@code enabled} changes.
   */
  public TaskDescription defineTask(Command command) {
    try {
      Task task =
          transactionRunner
              .write(() ->
                  catalogEditor.editCatalog(
                      command.caller.name(),
                      command.reason,
                      planner -> planChange(command, planner)))
              .updates()
              .getFirst()
              .after();
      TaskCatalog catalog =
          command
              .caller
              .tenantIsolation()
              .getVisibleTasks(
                  transactionRunner.read(taskRepository::getCatalog), command.tenantId);
      return TaskDescription.of(task, command.caller, catalog, clock.instant());
    } catch (InvalidTasksException invalid) {
      throw invalid.errors.getFirst().cause();
    }
  }

  private static CatalogChange planChange(Command command, CatalogChangePlanner planner) {
    TenantIsolation isolation = command.caller.tenantIsolation();
    TaskBatch batch =
        new TaskProposalResolver(isolation, command.tenantId, planner.catalog())
            .resolveAll(command.definition);
    Optional<TaskProposal> proposal = batch.proposals().stream().findFirst();
    TaskCatalog visible = isolation.getVisibleTasks(planner.catalog(), command.tenantId);
    Optional<Task> target =
        proposal.isPresent() ? planner.findTarget(proposal.get()) : visible.find(command.key);
    if (!command.enabled && target.filter(DefineTaskUseCase::isUnusable).isPresent()) {
      Task unusable = proposal.isPresent() ? target.get() : visible.getTask(command.key);
      isolation.requireTaskOwnership(unusable);
      command.precondition.requireMetBy(target);
      return planner.disable(unusable);
    }
    proposal.ifPresent(_ -> command.precondition.requireMetBy(target));
    return planner.define(batch, Task.Owner.API);
  }

  private static boolean isUnusable(Task task) {
    return task.definition().configuredEvaluator().findProblem().isPresent();
  }
}
