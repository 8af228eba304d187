package dev.baton.application.port.out;

import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.model.ReevaluationJob;
import dev.baton.application.model.ReportFilter;
import dev.baton.application.model.ReportRow;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.account.AccountEvent;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.Attempt;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.TaskProgress;
import dev.baton.domain.task.TaskEdit;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskPeriod;
import dev.baton.domain.time.TimeWindow;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The contract of the ports that re-evaluation uses: jobs, the progress scan, corrections and tasks
 * file states.
 */
public interface ReevaluationContract extends StorageContractSupport {

  @Test
  default void editIsPendingUntilItsJobAndAllOlderJobsFinish() {
    List<ReevaluationJob> jobs = List.of(addJob(1, "a"), addJob(2, "b"), addJob(3, "a"));

    finishJob(2);
    assertThat(runInReadTransaction(getStorage().taskRepository()::getCatalog).listPendingEdits(0))
        .isEqualTo(jobs.stream().map(ReevaluationJob::edit).toList());
    assertThat(runInReadTransaction(getStorage().jobRepository()::findAllUnfinished))
        .containsExactly(jobs.get(0), jobs.get(2));
    assertThat(
            getStorage().transactionRunner().write(() -> getStorage().jobRepository().tryLock(2)))
        .isEmpty();

    ReevaluationJob finished = finishJob(1);
    assertThat(runInReadTransaction(getStorage().taskRepository()::getCatalog).listPendingEdits(0))
        .containsExactly(jobs.get(2).edit());
    assertThat(
            fetchAllPages(
                request -> getStorage().jobRepository().findAll(Optional.of("a"), request)))
        .containsExactly(jobs.get(2), finished);
    assertThat(
            fetchAllPages(
                request -> getStorage().jobRepository().findAll(Optional.empty(), request)))
        .extracting(job -> job.edit().number())
        .containsExactly(3L, 2L, 1L);
  }

  @Test
  default void scansEachProgressRowOnceFromStartPeriod() {
    for (String name : List.of("a", "b", "c")) {
      AccountProfile user = createUser(name);
      for (int day = -1; day <= 1; day++) {
        saveEvents(
            user,
            new AccountEvent.ProgressUpdated(
                TaskProgress.empty(new TaskPeriod(TASK_PERIOD.task(), TODAY.plusDays(day)))));
      }
      saveEvents(user, new AccountEvent.ProgressUpdated(TaskProgress.empty(OTHER_TASK_PERIOD)));
    }

    List<ReportRepository.ScannedProgress> first =
        runInReadTransaction(
            () -> getStorage().reportRepository().scanProgress(TASK_PERIOD, Optional.empty(), 2));
    List<ReportRepository.ScannedProgress> rest =
        runInReadTransaction(() ->
            getStorage()
                .reportRepository()
                .scanProgress(TASK_PERIOD, Optional.of(first.getLast().cursor()), 9));

    assertThat(
            Stream.concat(first.stream(), rest.stream())
                .map(taskProgress -> taskProgress.owner().user().iamId()))
        .containsExactly("a", "b", "c", "a", "b", "c");
    assertThat(
            Stream.of(
                    List.of(TASK_PERIOD, OTHER_TASK_PERIOD),
                    List.of(new TaskPeriod(TASK_PERIOD.task(), TODAY.plusDays(2))))
                .map(periods ->
                    runInReadTransaction(
                        () -> getStorage().reportRepository().countUsersWithProgress(periods))))
        .containsExactly(3L, 0L);
  }

  @Test
  default void correctionUpdatesCompletionAndMovesDailyCount() {
    AccountProfile user = createUser("a");
    TaskProgress completed = StorageContractSupport.createCompletedProgress(TASK_PERIOD, NOW);
    saveCompletion(user, completed);
    Completion stored = completed.completion().orElseThrow();
    Instant yesterday = NOW.minus(Duration.ofDays(1));
    Completion corrected =
        new Completion(
            TASK_PERIOD,
            1,
            stored.at(),
            yesterday,
            stored.editedAt(),
            stored.points(),
            stored.evaluator(),
            stored.settings(),
            Optional.empty(),
            stored.summary(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty());

    TaskProgress updated =
        new TaskProgress(
            TASK_PERIOD,
            3,
            completed.evidence(),
            completed.presenceHistory(),
            completed.observations(),
            Optional.of(corrected),
            Attempt.FIRST,
            List.of());

    saveEvents(
        user,
        new AccountEvent.ProgressUpdated(updated),
        new AccountEvent.CompletionCorrected(corrected, TODAY.minusDays(1), TODAY));

    ReportFilter<TaskId> filter =
        new ReportFilter<>(Instant.EPOCH, TimeWindow.NEVER, Optional.empty(), Optional.empty());
    assertThat(
            fetchAllPages(request ->
                getStorage()
                    .reportRepository()
                    .findCompletions(
                        filter,
                        Optional.of(new TimeWindow(yesterday, yesterday.plusMillis(1))),
                        request)))
        .extracting(ReportRow::item)
        .containsExactly(corrected);
    assertThat(
            fetchAllPages(request ->
                getStorage()
                    .reportRepository()
                    .findCompletions(
                        filter,
                        Optional.of(new TimeWindow(yesterday.plusMillis(1), TimeWindow.NEVER)),
                        request)))
        .isEmpty();
    Map<LocalDate, Long> counts =
        runInReadTransaction(() ->
            getStorage()
                .reportRepository()
                .countCompletionsPerDay(TASK_PERIOD.task(), Optional.empty(), TODAY.minusDays(1)));
    assertThat(List.of(counts.get(TODAY.minusDays(1)), counts.getOrDefault(TODAY, 0L)))
        .containsExactly(1L, 0L);
  }

  @Test
  default void findsLastSavedTasksFileState() {
    TasksFileRepository.FileState file = new TasksFileRepository.FileState("digest", 1, 2, true);
    runInWriteTransaction(() ->
        getStorage()
            .tasksFileRepository()
            .save(new TasksFileRepository.FileState("digest", 1, 1, false)));
    runInWriteTransaction(() -> getStorage().tasksFileRepository().save(file));

    assertThat(runInReadTransaction(getStorage().tasksFileRepository()::findAll))
        .containsExactly(file);
  }

  private ReevaluationJob addJob(long editNumber, String tenantId) {
    ReevaluationJob job =
        ReevaluationJob.create(
            new TaskEdit(editNumber, NOW, List.of(TASK_PERIOD.task())), Optional.of(tenantId));
    runInWriteTransaction(() -> {
      getStorage()
          .taskRepository()
          .saveAll(List.of(TaskFixtures.createTask(DWELL_TASK + "points=" + editNumber)));
      getStorage().jobRepository().insert(job);
    });
    return job;
  }

  private ReevaluationJob finishJob(long editNumber) {
    return getStorage()
        .transactionRunner()
        .write(() -> {
          ReevaluationJob finished =
              getStorage()
                  .jobRepository()
                  .tryLock(editNumber)
                  .orElseThrow()
                  .advance(
                      new ReevaluationJob.Position("read", Optional.of("cursor"), 5),
                      new ReevaluationJob.Counts(3, 2, 1))
                  .finish(NOW);
          getStorage().jobRepository().update(finished);
          return finished;
        });
  }
}
