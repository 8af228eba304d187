package dev.baton.persistence.account;

import dev.baton.application.model.CompletionId;
import dev.baton.application.model.StoredCompletion;
import dev.baton.application.pagination.Page;
import dev.baton.application.pagination.PageRequest;
import dev.baton.application.port.out.UserHistoryRepository;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.CreditedSpan;
import dev.baton.domain.account.TaskProgress;
import dev.baton.domain.points.LedgerEntry;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskPeriod;
import dev.baton.persistence.common.KeysetCursor;
import java.util.Optional;
import org.springframework.stereotype.Component;

@Component
class UserHistoryPersistenceAdapter implements UserHistoryRepository {

  private final TaskProgressJpaRepository progressRepository;
  private final CompletionJpaRepository completionRepository;
  private final CreditedSpanJpaRepository spanRepository;
  private final LedgerEntryJpaRepository ledgerRepository;
  private final PastAttemptLoader pastAttemptLoader;

  UserHistoryPersistenceAdapter(
      TaskProgressJpaRepository progressRepository,
      CompletionJpaRepository completionRepository,
      CreditedSpanJpaRepository spanRepository,
      LedgerEntryJpaRepository ledgerRepository,
      PastAttemptLoader pastAttemptLoader) {
    this.pastAttemptLoader = pastAttemptLoader;
    this.progressRepository = progressRepository;
    this.completionRepository = completionRepository;
    this.spanRepository = spanRepository;
    this.ledgerRepository = ledgerRepository;
  }

  @Override
  public Page<TaskProgress> findProgressByUser(AccountProfile profile, PageRequest request) {
    Page<TaskProgressEntity.WithCompletion> rows =
        KeysetCursor.fetchPageDescending(
            request,
            (at, id, limit) -> progressRepository.findProgress(profile.id(), at, id, limit),
            joined -> joined.entity().getCursor());
    return rows.map(pastAttemptLoader.loadPastAttempts(rows.items()));
  }

  @Override
  public Page<CreditedSpan> findSpansByUser(
      AccountProfile profile, Optional<TaskPeriod> taskPeriod, PageRequest request) {
    return KeysetCursor.fetchPageDescending(
            request,
            (at, id, limit) ->
                taskPeriod
                    .map(selectedPeriod ->
                        spanRepository.findSpansInPeriod(
                            profile.id(),
                            selectedPeriod.task().serialize(),
                            selectedPeriod.periodStart(),
                            at,
                            id,
                            limit))
                    .orElseGet(() -> spanRepository.findSpans(profile.id(), at, id, limit)),
            CreditedSpanEntity::getCursor)
        .map(CreditedSpanEntity::toCreditedSpan);
  }

  @Override
  public Page<StoredCompletion> findCompletionsByUser(
      AccountProfile profile, Optional<TaskId> task, PageRequest request) {
    return findCompletions(profile, task, /* includeRevoked= */ true, request);
  }

  @Override
  public Page<StoredCompletion> findUnrevokedCompletionsByUser(
      AccountProfile profile, Optional<TaskId> task, PageRequest request) {
    return findCompletions(profile, task, /* includeRevoked= */ false, request);
  }

  private Page<StoredCompletion> findCompletions(
      AccountProfile profile, Optional<TaskId> task, boolean includeRevoked, PageRequest request) {
    return KeysetCursor.fetchPageDescending(
            request,
            (at, id, limit) ->
                task.map(key ->
                        completionRepository.findCompletionsOfTask(
                            profile.id(), key.serialize(), includeRevoked, at, id, limit))
                    .orElseGet(() ->
                        completionRepository.findCompletions(
                            profile.id(), includeRevoked, at, id, limit)),
            CompletionEntity::getCursor)
        .map(CompletionEntity::toStoredCompletion);
  }

  @Override
  public Optional<Completion> findCompletionById(CompletionId id) {
    return completionRepository
        .findCompletion(id.accountId(), id.rowId())
        .map(CompletionEntity::toCompletion);
  }

  /**
   * Sorts by entry number only, because clock skew between nodes can put timestamps out of order.
   */
  @Override
  public Page<LedgerEntry> findLedgerEntriesByUser(AccountProfile profile, PageRequest request) {
    return KeysetCursor.fetchPageDescending(
        request,
        (at, number, limit) ->
            ledgerRepository.findEntriesBefore(profile.id(), number, limit).stream()
                .map(LedgerEntryEntity::toLedgerEntry)
                .toList(),
        entry -> new KeysetCursor(entry.at(), entry.getNumber()));
  }

  @Override
  public Optional<LedgerEntry> findLedgerEntryByIdempotencyKey(
      AccountProfile profile, String idempotencyKey) {
    return ledgerRepository
        .findEntryByIdempotencyKey(profile.id(), idempotencyKey)
        .map(LedgerEntryEntity::toLedgerEntry);
  }
}
