package dev.baton.application.service.task;

import dev.baton.application.model.ReevaluationJob;
import dev.baton.application.pagination.Page;
import dev.baton.application.pagination.PageRequest;
import dev.baton.application.port.out.ReevaluationJobRepository;
import dev.baton.application.port.out.TransactionRunner;
import dev.baton.application.security.ApiKey;
import java.util.Optional;

/** Reports to the host's backend how far each edit has been applied to the accounts. */
public final class ListReevaluationJobsUseCase {
  private final TransactionRunner transactionRunner;
  private final ReevaluationJobRepository jobRepository;

  public ListReevaluationJobsUseCase(
      TransactionRunner transactionRunner, ReevaluationJobRepository jobRepository) {
    this.transactionRunner = transactionRunner;
    this.jobRepository = jobRepository;
  }

  /**
   * Returns all jobs, or only the jobs for the tasks that one tenant owns. The jobs of shared tasks
   * are excluded there, because their counts include other tenants' users.
   */
  public Page<ReevaluationJob> listJobs(
      ApiKey.Reader caller, Optional<String> tenantId, PageRequest request) {
    return transactionRunner.read(
        () -> jobRepository.findAll(caller.tenantIsolation().resolveTenantId(tenantId), request));
  }
}
