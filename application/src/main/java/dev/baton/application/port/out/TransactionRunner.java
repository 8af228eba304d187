package dev.baton.application.port.out;

import dev.baton.application.model.StorageUnavailableException;
import java.util.function.Supplier;

/**
 * Runs storage calls in transactions. Reads and writes throw {@link StorageUnavailableException} if
 * storage is unreachable.
 */
public interface TransactionRunner {
  /**
   * Commits all of {@code work} durably, or none of it. It is retried after a unique key conflict
   * with a concurrent transaction, so it must have no side effects outside storage.
   */
  <T> T write(Supplier<T> work);

  <T> T read(Supplier<T> work);

  /**
   * Returns once every write that had locked or created an account before this call has ended, on
   * all nodes. Call it outside any transaction.
   */
  void awaitRunningWrites();

  /** Runs {@code action} if and when the current write commits. */
  void afterCommit(Runnable action);
}
