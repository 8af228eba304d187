package dev.baton.application.port.out;

import dev.baton.application.model.CompletionId;
import dev.baton.application.model.StoredCompletion;
import dev.baton.application.pagination.Page;
import dev.baton.application.pagination.PageRequest;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.CreditedSpan;
import dev.baton.domain.account.TaskProgress;
import dev.baton.domain.points.LedgerEntry;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskPeriod;
import java.util.Optional;

/** Queries one user's records, newest first. */
public interface UserHistoryRepository {
  /** Returns the user's task progress, ordered by when each period was started. */
  Page<TaskProgress> findProgressByUser(AccountProfile profile, PageRequest request);

  /** Returns the spans of {@code taskPeriod}, or of all periods if it is empty. */
  Page<CreditedSpan> findSpansByUser(
      AccountProfile profile, Optional<TaskPeriod> taskPeriod, PageRequest request);

  /**
   * Returns the completions of {@code task}, or of all tasks if it is empty. Each includes its
   * summary.
   */
  Page<StoredCompletion> findCompletionsByUser(
      AccountProfile profile, Optional<TaskId> task, PageRequest request);

  /** Like {@link #findCompletionsByUser}, without the revoked completions. */
  Page<StoredCompletion> findUnrevokedCompletionsByUser(
      AccountProfile profile, Optional<TaskId> task, PageRequest request);

  /** Returns the completion that matches both parts of {@code id}. */
  Optional<Completion> findCompletionById(CompletionId id);

  Page<LedgerEntry> findLedgerEntriesByUser(AccountProfile profile, PageRequest request);

  Optional<LedgerEntry> findLedgerEntryByIdempotencyKey(
      AccountProfile profile, String idempotencyKey);
}
