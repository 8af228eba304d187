package dev.baton.application.service.report;

import dev.baton.application.port.out.AccountRepository;
import dev.baton.application.port.out.FetchPlanFactory;
import dev.baton.application.port.out.TaskRepository;
import dev.baton.application.port.out.TransactionRunner;
import dev.baton.application.security.ApiKey;
import dev.baton.application.security.UserRef;
import dev.baton.domain.account.AccountSnapshot;
import dev.baton.domain.account.TaskStatus;
import dev.baton.domain.account.UserId;
import dev.baton.domain.task.AccountFetchPlanner;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskKey;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** Returns the time zone, the retention horizon and task periods to the host's backend. */
public final class GetCalendarUseCase {
  private final TransactionRunner transactionRunner;
  private final TaskRepository taskRepository;
  private final AccountRepository accountRepository;
  private final ZoneId defaultZone;

  public GetCalendarUseCase(
      TransactionRunner transactionRunner,
      TaskRepository taskRepository,
      AccountRepository accountRepository,
      ZoneId defaultZone) {
    this.transactionRunner = transactionRunner;
    this.taskRepository = taskRepository;
    this.accountRepository = accountRepository;
    this.defaultZone = defaultZone;
  }

  /** The default zone, and the instant before which history may have been pruned. */
  public record Calendar(ZoneId zone, Optional<Instant> retentionHorizon) {}

  public record Period(TaskStatus status, ZoneId zone) {}

  public Calendar getCalendar(ApiKey.Reader caller) {
    return new Calendar(
        defaultZone,
        Optional.of(transactionRunner.read(taskRepository::getCatalog).getRetentionHorizon())
            .filter(Instant.EPOCH::isBefore));
  }

  /**
   * Returns the user's period of the task that contains {@code at}, with the user's status at that
   * instant and the zone that defines its dates.
   */
  public Period getPeriod(ApiKey.Reader caller, UserRef userRef, TaskKey key, Instant at) {
    UserId user = caller.tenantIsolation().resolveUserId(userRef);
    FetchPlanFactory fetchPlanFactory =
        catalog -> AccountFetchPlanner.forReading(catalog, List.of(catalog.getTask(key)), at);
    AccountSnapshot account =
        accountRepository.readAccount(user, fetchPlanFactory.limitToTenantOf(user)).asOf(at);
    Task task = account.catalog().getTask(key);
    return new Period(
        account.getStatus(task, at), account.profile().getCalendar(task).getZoneAt(at));
  }
}
