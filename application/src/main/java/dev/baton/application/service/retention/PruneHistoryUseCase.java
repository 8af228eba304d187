package dev.baton.application.service.retention;

import dev.baton.application.model.ClockCheck;
import dev.baton.application.model.RetentionPolicy;
import dev.baton.application.port.out.MetricsRecorder;
import dev.baton.application.port.out.RetentionRepository;
import dev.baton.application.port.out.TaskRepository;
import dev.baton.application.port.out.TransactionRunner;
import dev.baton.domain.task.AccountFetchPlanner;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.time.Cadence;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Deletes history that is older than the retention period, as a periodic job. The retention horizon
 * is advanced first, so that every node rejects requests that cannot be evaluated correctly without
 * the deleted rows.
 */
public final class PruneHistoryUseCase {

  private final TransactionRunner transactionRunner;
  private final TaskRepository taskRepository;
  private final RetentionRepository retentionRepository;
  private final MetricsRecorder metricsRecorder;
  private final Clock clock;

  public PruneHistoryUseCase(
      TransactionRunner transactionRunner,
      TaskRepository taskRepository,
      RetentionRepository retentionRepository,
      MetricsRecorder metricsRecorder,
      Clock clock) {
    this.transactionRunner = transactionRunner;
    this.taskRepository = taskRepository;
    this.retentionRepository = retentionRepository;
    this.metricsRecorder = metricsRecorder;
    this.clock = clock;
  }

  /**
   * Prunes by {@code policy}. It stops after the current batch when {@code shouldContinue} returns
   * false, and the next call resumes the work.
   */
  public void pruneHistory(RetentionPolicy policy, BooleanSupplier shouldContinue) {
    Instant now = clock.instant();
    repairHorizon(policy, now);
    if (policy.keepsEverything() || !checkClock(now)) {
      return;
    }
    if (policy.detail().isPresent()) {
      pruneDetail(policy.getHorizon(now), shouldContinue);
    }
    policy
        .deadDeliveries()
        .ifPresent(period ->
            runBatches(
                () -> retentionRepository.deleteDeadDeliveriesBefore(now.minus(period)),
                shouldContinue));
  }

  private void repairHorizon(RetentionPolicy policy, Instant now) {
    Instant stored = transactionRunner.read(taskRepository::getCatalog).getRetentionHorizon();
    if (RetentionPolicy.isImpossibleHorizon(stored, now)) {
      Instant repaired = policy.getHorizon(now);
      transactionRunner.write(() -> {
        taskRepository.lockCatalog();
        taskRepository.saveRetentionHorizon(repaired);
        retentionRepository.resetPruningCheckpoints();
        return repaired;
      });
      metricsRecorder.recordHorizonRepair(stored, repaired);
    }
  }

  /**
   * Returns true if the clock can be trusted. The first check compares it with the newest record.
   */
  private boolean checkClock(Instant now) {
    ClockCheck previous =
        transactionRunner.write(() -> {
          taskRepository.lockCatalog();
          ClockCheck last =
              retentionRepository
                  .findClockCheck()
                  .orElseGet(() ->
                      ClockCheck.trustedAt(retentionRepository.findLatestRecordTime().orElse(now)));
          retentionRepository.saveClockCheck(last.advanceTo(now));
          return last;
        });
    ClockCheck current = previous.advanceTo(now);
    if (previous.isJumpTo(now)) {
      metricsRecorder.recordClockJump(previous.checkedAt(), now, current.trustedFrom());
    }
    return current.isTrusted();
  }

  private void pruneDetail(Instant horizon, BooleanSupplier shouldContinue) {
    TaskCatalog catalog =
        transactionRunner.write(() -> {
          TaskCatalog locked = taskRepository.lockCatalog();
          if (horizon.isAfter(locked.getRetentionHorizon())) {
            taskRepository.saveRetentionHorizon(horizon);
          }
          return locked;
        });
    if (catalog.listPendingEdits(0).stream()
        .anyMatch(edit -> edit.getEffectiveFrom().isBefore(horizon))) {
      // A pending edit still needs the periods that would be pruned.
      return;
    }
    runBatches(() -> retentionRepository.deleteSpansBefore(horizon), shouldContinue);
    runBatches(() -> retentionRepository.deleteEventIdsBefore(horizon), shouldContinue);
    for (Task task : catalog.includeRemoved().streamAll().toList()) {
      findFirstRetainedPeriod(catalog, task, horizon)
          .ifPresent(cutoff ->
              runBatches(
                  () -> retentionRepository.prunePeriodsBefore(task.id(), cutoff), shouldContinue));
    }
  }

  /** Returns empty for a task whose only period never ends. */
  private static Optional<LocalDate> findFirstRetainedPeriod(
      TaskCatalog catalog, Task task, Instant horizon) {
    if (task.isDeleted()) {
      return Optional.of(LocalDate.ofInstant(horizon, ZoneOffset.MIN));
    }
    return task.getCadence() == Cadence.ONCE
        ? Optional.empty()
        : Optional.of(
            AccountFetchPlanner.withAllMembers(
                    AccountFetchPlanner.forSignal(
                        catalog.forReferencesOf(task), List.of(task), horizon, horizon))
                .getFirstPeriodStart(task));
  }

  private void runBatches(Supplier<Boolean> batch, BooleanSupplier shouldContinue) {
    boolean hasMore = true;
    while (hasMore && shouldContinue.getAsBoolean()) {
      hasMore = transactionRunner.write(batch);
    }
  }
}
