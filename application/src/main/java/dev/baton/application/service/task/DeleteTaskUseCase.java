package dev.baton.application.service.task;

import dev.baton.application.model.ReportFilter;
import dev.baton.application.model.TaskPrecondition;
import dev.baton.application.pagination.PageRequest;
import dev.baton.application.port.out.ReportRepository;
import dev.baton.application.port.out.TransactionRunner;
import dev.baton.application.security.ApiKey;
import dev.baton.application.security.TenantIsolation;
import dev.baton.application.support.CatalogEditor;
import dev.baton.domain.Invalid;
import dev.baton.domain.task.CatalogChange;
import dev.baton.domain.task.CatalogChangePlanner;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.time.TimeWindow;
import java.time.Instant;
import java.util.Optional;

/** Deletes a task. Its completions, receipts and ledger entries remain. */
public final class DeleteTaskUseCase {

  private final TransactionRunner transactionRunner;
  private final CatalogEditor catalogEditor;
  private final ReportRepository reportRepository;

  public DeleteTaskUseCase(
      TransactionRunner transactionRunner,
      CatalogEditor catalogEditor,
      ReportRepository reportRepository) {
    this.transactionRunner = transactionRunner;
    this.catalogEditor = catalogEditor;
    this.reportRepository = reportRepository;
  }

  public record Command(
      ApiKey.Admin caller,
      TaskKey key,
      Optional<String> tenantId,
      TaskPrecondition precondition,
      Optional<String> reason) {}

  public void deleteTask(Command command) {
    transactionRunner.write(() ->
        catalogEditor.editCatalog(
            command.caller.name(), command.reason, planner -> planDeletion(command, planner)));
  }

  private CatalogChange planDeletion(Command command, CatalogChangePlanner planner) {
    TenantIsolation isolation = command.caller.tenantIsolation();
    Task task = isolation.getVisibleTasks(planner.catalog(), command.tenantId).getTask(command.key);
    isolation.requireTaskOwnership(task);
    // A repeated request must not fall through to another task with the same key.
    if (!isolation.resolveTenantId(command.tenantId).equals(task.findOwnerTenantId())) {
      throw new Invalid(
          "domain_id",
          task.findOwnerTenantId()
              .map("is required to delete the own task of the domain '%s'."::formatted)
              .orElse(
                  "names a domain that has no own task with that key. To delete the shared task for"
                      + " all domains, leave it out."));
    }
    command.precondition.requireMetBy(Optional.of(task));
    return planner.delete(task, hasCompletions(task));
  }

  private boolean hasCompletions(Task task) {
    ReportFilter<TaskId> filter =
        new ReportFilter<>(
            Instant.EPOCH, TimeWindow.NEVER, Optional.of(task.id()), Optional.empty());
    return !reportRepository
        .findCompletions(filter, Optional.empty(), PageRequest.ofSize(1))
        .items()
        .isEmpty();
  }
}
