package dev.baton.application.port.out;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.model.CompletionId;
import dev.baton.application.model.StoredCompletion;
import dev.baton.application.pagination.Page;
import dev.baton.application.pagination.PageRequest;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.account.AccountEvent;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.Revocation;
import dev.baton.domain.account.TaskProgress;
import dev.baton.domain.task.TaskPeriod;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

public interface UserHistoryRepositoryContract extends StorageContractSupport {
  @Test
  default void paginatesProgressAndCompletionsNewestFirstWithEqualTimestamps() {
    AccountProfile user = createUser("a");
    List<TaskProgress> saved = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      saved.add(
          0,
          StorageContractSupport.createCompletedProgress(
              new TaskPeriod(TASK_PERIOD.task(), TODAY.plusDays(i)), NOW.plusSeconds(i / 3)));
      saveCompletion(user, saved.get(0));
    }
    assertThat(
            fetchAllPages(
                request -> getStorage().userHistoryRepository().findProgressByUser(user, request)))
        .isEqualTo(saved);
    assertThat(
            fetchAllPages(request ->
                getStorage()
                    .userHistoryRepository()
                    .findCompletionsByUser(user, Optional.empty(), request)
                    .map(StoredCompletion::completion)))
        .isEqualTo(
            saved.stream().map(taskProgress -> taskProgress.completion().orElseThrow()).toList());
  }

  @Test
  default void findsCompletionByBothPartsOfIdUntilErasure() {
    UserHistoryRepository history = getStorage().userHistoryRepository();
    AccountProfile user = createUser("a");
    AccountProfile otherUser = createUser("b");
    saveCompletion(user, StorageContractSupport.createCompletedProgress(TASK_PERIOD, NOW));
    saveCompletion(user, StorageContractSupport.createCompletedProgress(OTHER_TASK_PERIOD, NOW));
    List<StoredCompletion> stored =
        fetchAllPages(request -> history.findCompletionsByUser(user, Optional.empty(), request));
    Function<CompletionId, Optional<Completion>> findCompletion =
        id -> runInReadTransaction(() -> history.findCompletionById(id));
    CompletionId id = stored.getFirst().id();

    assertThat(stored)
        .hasSize(2)
        .allSatisfy(
            item -> assertThat(findCompletion.apply(item.id())).hasValue(item.completion()));
    assertThat(findCompletion.apply(new CompletionId(otherUser.id(), id.rowId()))).isEmpty();
    assertThat(findCompletion.apply(new CompletionId(user.id(), -1))).isEmpty();

    runInWriteTransaction(() -> getStorage().bulkAccountRepository().deleteByUser(user.user()));
    assertThat(findCompletion.apply(id)).isEmpty();
  }

  @Test
  default void revokedCompletionKeepsIdAndIsOmittedFromUnrevokedList() {
    UserHistoryRepository history = getStorage().userHistoryRepository();
    AccountProfile user = createUser("a");
    TaskProgress progress =
        StorageContractSupport.createCompletedProgress(TASK_PERIOD, NOW.plusSeconds(1));
    saveCompletion(user, StorageContractSupport.createCompletedProgress(OTHER_TASK_PERIOD, NOW));
    saveCompletion(user, progress);
    List<StoredCompletion> before =
        fetchAllPages(request -> history.findCompletionsByUser(user, Optional.empty(), request));
    Completion revoked =
        progress
            .completion()
            .orElseThrow()
            .revoke(new Revocation(NOW, "Mistake", TASK_PERIOD.task().key(), 10, 0));

    saveEvents(
        user,
        new AccountEvent.ProgressUpdated(
            new TaskProgress(
                TASK_PERIOD,
                progress.evidenceVersion(),
                progress.evidence(),
                progress.presenceHistory(),
                progress.observations(),
                Optional.of(revoked),
                progress.attempt(),
                List.of())),
        new AccountEvent.CompletionRevoked(revoked, TODAY));

    assertThat(
            fetchAllPages(
                request -> history.findCompletionsByUser(user, Optional.empty(), request)))
        .containsExactly(new StoredCompletion(before.getFirst().id(), revoked), before.getLast());
    assertThat(
            runInReadTransaction(() ->
                history.findUnrevokedCompletionsByUser(
                    user, Optional.empty(), PageRequest.ofSize(1))))
        .isEqualTo(Page.of(before.getLast()));
    assertThat(
            fetchAllPages(request ->
                history.findUnrevokedCompletionsByUser(
                    user, Optional.of(TASK_PERIOD.task()), request)))
        .isEmpty();
  }

  @Test
  default void paginatesSpansNewestFirstForOneOrAllTaskPeriods() {
    AccountProfile user = createUser("a");
    saveEvents(
        user,
        StorageContractSupport.createTimeCreditedEvent(TASK_PERIOD, 2),
        StorageContractSupport.createTimeCreditedEvent(OTHER_TASK_PERIOD, 3),
        StorageContractSupport.createTimeCreditedEvent(TASK_PERIOD, 4),
        StorageContractSupport.createTimeCreditedEvent(TASK_PERIOD, 1));
    assertThat(
            fetchAllPages(request ->
                getStorage()
                    .userHistoryRepository()
                    .findSpansByUser(user, Optional.of(TASK_PERIOD), request)))
        .isEqualTo(
            Stream.of(4, 2, 1)
                .map(second ->
                    StorageContractSupport.createTimeCreditedEvent(TASK_PERIOD, second).span())
                .toList());
    assertThat(
            fetchAllPages(request ->
                getStorage()
                    .userHistoryRepository()
                    .findSpansByUser(user, Optional.empty(), request)))
        .extracting(span -> Duration.between(NOW, span.from()).toSeconds())
        .containsExactly(4L, 3L, 2L, 1L);
  }

  @Test
  default void paginatesLedgerEntriesByNumberRegardlessOfTimestamp() {
    AccountProfile user = createUser("a");
    var first = StorageContractSupport.createDebitEvent(1, NOW);
    var second =
        StorageContractSupport.createAwardEvent(TASK_PERIOD.task(), 2, NOW.minusSeconds(2));
    var third = StorageContractSupport.createAwardEvent(TASK_PERIOD.task(), 3, NOW);
    saveEvents(user, first, second, third);
    assertThat(
            fetchAllPages(request ->
                getStorage().userHistoryRepository().findLedgerEntriesByUser(user, request)))
        .containsExactly(third.entry(), second.entry(), first.entry());
  }

  @Test
  default void findsLedgerEntryByIdempotencyKeyOfItsUser() {
    UserHistoryRepository history = getStorage().userHistoryRepository();
    AccountProfile user = createUser("a");
    AccountProfile otherUser = createUser("b");
    var debit = StorageContractSupport.createDebitEvent(1, NOW);
    saveEvents(user, debit);
    assertThat(
            runInReadTransaction(() ->
                List.of(
                    history.findLedgerEntryByIdempotencyKey(user, "key-1"),
                    history.findLedgerEntryByIdempotencyKey(user, "key-2"),
                    history.findLedgerEntryByIdempotencyKey(otherUser, "key-1"))))
        .containsExactly(Optional.of(debit.entry()), Optional.empty(), Optional.empty());
  }

  @Test
  default void rejectsInvalidCursor() {
    AccountProfile user = createUser("a");
    for (String cursor : List.of("' or 1", "\0", "中", "1_9999999999999999999")) {
      PageRequest request = new PageRequest(Optional.of(cursor), 1);
      assertThat(
              TaskFixtures.assertInvalid(() ->
                      runInReadTransaction(() ->
                          getStorage()
                              .userHistoryRepository()
                              .findLedgerEntriesByUser(user, request)))
                  .field())
          .isEqualTo("cursor");
    }
  }
}
