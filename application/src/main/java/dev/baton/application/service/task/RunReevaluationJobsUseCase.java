package dev.baton.application.service.task;

import static java.util.stream.Collectors.toSet;

import dev.baton.application.model.ReevaluationJob;
import dev.baton.application.model.ReevaluationJob.Counts;
import dev.baton.application.model.ReevaluationJob.Position;
import dev.baton.application.model.StorageUnavailableException;
import dev.baton.application.model.UserEditState;
import dev.baton.application.port.out.MetricsRecorder;
import dev.baton.application.port.out.ReevaluationJobRepository;
import dev.baton.application.port.out.ReportRepository;
import dev.baton.application.port.out.ReportRepository.ScannedProgress;
import dev.baton.application.port.out.TaskRepository;
import dev.baton.application.port.out.TransactionRunner;
import dev.baton.application.support.BulkEditService;
import dev.baton.domain.account.Account;
import dev.baton.domain.account.AccountEvent;
import dev.baton.domain.account.UserId;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskEdit;
import dev.baton.domain.task.TaskPeriod;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;

/**
 * Applies edits to the accounts of inactive users. Each batch is one transaction that also stores
 * the job's position, so any node can continue a job, also after a crash.
 */
public final class RunReevaluationJobsUseCase {
  private static final int USERS_PER_BATCH = 100;
  private static final int PROGRESS_ROWS_PER_BATCH = 500;
  private static final int TASKS_PER_BATCH = 50;

  private final TransactionRunner transactionRunner;
  private final TaskRepository taskRepository;
  private final ReevaluationJobRepository jobRepository;
  private final ReportRepository reportRepository;
  private final BulkEditService bulkEditService;
  private final MetricsRecorder metricsRecorder;
  private final Clock clock;

  /** A user with a pending edit, and the job's position before that user's progress row. */
  private record PendingUser(UserEditState state, Position before) {}

  /** The next part of a job's scan. */
  private record Batch(List<PendingUser> users, Position end, boolean isLast) {}

  public RunReevaluationJobsUseCase(
      TransactionRunner transactionRunner,
      TaskRepository taskRepository,
      ReevaluationJobRepository jobRepository,
      ReportRepository reportRepository,
      BulkEditService bulkEditService,
      MetricsRecorder metricsRecorder,
      Clock clock) {
    this.transactionRunner = transactionRunner;
    this.taskRepository = taskRepository;
    this.jobRepository = jobRepository;
    this.reportRepository = reportRepository;
    this.bulkEditService = bulkEditService;
    this.metricsRecorder = metricsRecorder;
    this.clock = clock;
  }

  /**
   * Runs one batch of each job in turn, until none can advance.
   *
   * @param shouldContinue is asked before each batch, and may pause to let users' calls go first
   */
  public void runJobs(BooleanSupplier shouldContinue) {
    for (boolean hasAdvanced = true; hasAdvanced; ) {
      hasAdvanced = false;
      for (ReevaluationJob job : transactionRunner.read(jobRepository::findAllUnfinished)) {
        if (!shouldContinue.getAsBoolean()) {
          return;
        }
        hasAdvanced |=
            job.position().isEmpty() ? startJob(job.edit()) : runBatch(job.edit().number());
      }
    }
  }

  /**
   * A write that began under the previous definition can still add a progress row, so the scan
   * waits for it.
   */
  private boolean startJob(TaskEdit edit) {
    transactionRunner.awaitRunningWrites();
    long totalUserCount =
        transactionRunner.read(() ->
            reportRepository.countUsersWithProgress(
                edit.listAffectedPeriods(taskRepository.getCatalog())));
    return updateJob(
        edit.number(),
        job ->
            job.position().isPresent()
                ? job
                : job.advance(new Position("", Optional.empty(), totalUserCount), Counts.ZERO));
  }

  /**
   * An account that cannot be read or evaluated is isolated and skipped, so that it blocks no
   * other.
   */
  private boolean runBatch(long editNumber) {
    try {
      return updateJob(editNumber, job -> applyBatch(job, USERS_PER_BATCH));
    } catch (StorageUnavailableException unavailable) {
      throw unavailable;
    } catch (RuntimeException _) {
      return runBatchOfOne(editNumber);
    }
  }

  private boolean runBatchOfOne(long editNumber) {
    List<Batch> attempted = new ArrayList<>();
    try {
      return updateJob(
          editNumber,
          job -> {
            attempted.add(scanNextBatch(job, taskRepository.getCatalog(), 1));
            return applyBatch(job, 1);
          });
    } catch (StorageUnavailableException unavailable) {
      throw unavailable;
    } catch (RuntimeException error) {
      metricsRecorder.recordReevaluationFailure(editNumber, error);
      return !attempted.isEmpty()
          && updateJob(
              editNumber, job -> job.advance(attempted.getLast().end, new Counts(0, 0, 1)));
    }
  }

  /** Returns false if another node has locked the job, or if {@code update} leaves it unchanged. */
  private boolean updateJob(long editNumber, UnaryOperator<ReevaluationJob> update) {
    return transactionRunner.write(() ->
        jobRepository
            .tryLock(editNumber)
            .map(job -> {
              ReevaluationJob updated = update.apply(job);
              jobRepository.update(updated);
              return !updated.equals(job);
            })
            .orElse(false));
  }

  /**
   * Never waits for an account lock. The position stays before the first account that another
   * transaction has locked.
   */
  private ReevaluationJob applyBatch(ReevaluationJob job, int maxUserCount) {
    TaskCatalog catalog = taskRepository.getCatalog();
    Batch batch = scanNextBatch(job, catalog, maxUserCount);
    List<Account> updated =
        bulkEditService.applyPendingEdits(
            batch.users.stream().map(PendingUser::state).toList(), catalog);
    Set<UserId> updatedUsers =
        updated.stream().map(account -> account.getProfile().user()).collect(toSet());
    Optional<PendingUser> firstLocked =
        batch.users.stream()
            .filter(pending -> !updatedUsers.contains(pending.state.user()))
            .findFirst();
    List<AccountEvent> events =
        updated.stream().flatMap(account -> account.getEvents().stream()).toList();
    ReevaluationJob advanced =
        job.advance(
            firstLocked.map(PendingUser::before).orElse(batch.end),
            new Counts(
                updated.size(),
                AccountEvent.listCompletions(events).size(),
                AccountEvent.filterByType(events, AccountEvent.EvaluatorFailed.class).count()));
    return batch.isLast && firstLocked.isEmpty() ? advanced.finish(clock.instant()) : advanced;
  }

  private Batch scanNextBatch(ReevaluationJob job, TaskCatalog catalog, int maxUserCount) {
    Position start = job.position().orElseThrow();
    List<TaskPeriod> periods =
        job.edit().listAffectedPeriods(catalog).stream()
            .filter(period -> period.task().serialize().compareTo(start.taskId()) >= 0)
            .toList();
    Map<UserId, PendingUser> users = new LinkedHashMap<>();
    Position position = start;
    int remainingRowCount = PROGRESS_ROWS_PER_BATCH;
    for (int index = 0; index < periods.size(); index++) {
      TaskPeriod period = periods.get(index);
      position = position.moveToTask(period.task().serialize());

      if (index == TASKS_PER_BATCH) {
        return new Batch(List.copyOf(users.values()), position, false);
      }
      for (ScannedProgress scanned :
          reportRepository.scanProgress(period, position.cursor(), remainingRowCount)) {
        UserEditState owner = scanned.owner();
        if (owner.listPendingEdits(catalog).stream()
            .anyMatch(edit -> edit.number() == job.edit().number())) {
          users.putIfAbsent(owner.user(), new PendingUser(owner, position));
        }
        position = position.moveAfter(scanned.cursor());
        remainingRowCount--;
        if (users.size() == maxUserCount || remainingRowCount == 0) {
          return new Batch(List.copyOf(users.values()), position, false);
        }
      }
    }
    return new Batch(List.copyOf(users.values()), position, true);
  }
}
