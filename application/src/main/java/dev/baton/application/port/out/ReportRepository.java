package dev.baton.application.port.out;

import dev.baton.application.model.ProgressFilter;
import dev.baton.application.model.ReportFilter;
import dev.baton.application.model.ReportRow;
import dev.baton.application.model.UserEditState;
import dev.baton.application.pagination.Page;
import dev.baton.application.pagination.PageRequest;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.CreditedSpan;
import dev.baton.domain.account.TaskProgress;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.points.LedgerEntry;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskPeriod;
import dev.baton.domain.time.TimeWindow;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Queries the records of all users, oldest first. The cost of a page does not depend on its
 * position.
 */
public interface ReportRepository {
  record UserTaskProgress(AccountProfile profile, TaskProgress taskProgress) {}

  /**
   * Identifies the presence check, in the attempt that {@code progress} holds, that became due at
   * {@code dueAtMs}.
   */
  record PresenceCheckRef(UserTaskProgress progress, long dueAtMs) {}

  /**
   * The owner of a progress row, and the {@code cursor} from which a scan continues after that row.
   */
  record ScannedProgress(UserEditState owner, String cursor) {}

  /**
   * Counts the users who have progress in one of {@code firstPeriods}, or in a later period of the
   * same task. For very many rows, the result can be a lower bound.
   */
  long countUsersWithProgress(List<TaskPeriod> firstPeriods);

  /**
   * Counts the users who have begun and not completed the task of {@code start}, in that period or
   * a later one, with evidence of {@code evidenceVersion}.
   */
  long countUsersInProgress(TaskPeriod start, int evidenceVersion);

  /**
   * Returns up to {@code limit} progress rows of the task of {@code start}, in that period and in
   * later ones, after {@code cursor} and in a stable order.
   */
  List<ScannedProgress> scanProgress(TaskPeriod start, Optional<String> cursor, int limit);

  /** Returns profiles, ordered by tenant and then by user id. */
  Page<AccountProfile> findProfiles(Optional<String> tenantId, PageRequest request);

  /**
   * Returns the profiles with {@code iamId}, ordered by tenant. Without {@code tenantId}, the cost
   * is proportional to the number of tenants.
   */
  Page<AccountProfile> findProfilesByIamId(
      String iamId, Optional<String> tenantId, PageRequest request);

  /** Returns the task progress that matches at {@code now}, ordered by task and then by period. */
  Page<UserTaskProgress> findProgress(
      ProgressFilter<TaskId> progressFilter, Instant now, PageRequest request);

  /** Returns the union of each account's credited time within {@code window}, by account id. */
  Map<Long, Spans> findTimeByAccount(List<AccountProfile> accounts, TimeWindow window);

  /**
   * Returns each account's imported completions that were earned within {@code window}, by account
   * id.
   */
  Map<Long, List<Completion>> findImportsByAccount(
      List<AccountProfile> accounts, TimeWindow window);

  /**
   * Returns the matching completions. If {@code earnedWindow} is present, returns only those earned
   * within it, ordered by {@code earnedAt}.
   */
  Page<ReportRow<Completion>> findCompletions(
      ReportFilter<TaskId> filter, Optional<TimeWindow> earnedWindow, PageRequest request);

  /** Returns the matching spans. The time range of {@code filter} applies to a span's start. */
  Page<ReportRow<CreditedSpan>> findSpans(ReportFilter<TaskId> filter, PageRequest request);

  Page<ReportRow<LedgerEntry>> findLedgerEntries(ReportFilter<TaskId> filter, PageRequest request);

  /** Returns the matching presence checks, ordered by the time at which they were asked. */
  Page<PresenceCheckRef> findPresenceChecks(ReportFilter<TaskId> filter, PageRequest request);

  /**
   * Returns the task's completion count for each date in its zone, from {@code start} on. Imported
   * and revoked completions are not counted.
   */
  Map<LocalDate, Long> countCompletionsPerDay(
      TaskId task, Optional<String> tenantId, LocalDate start);
}
