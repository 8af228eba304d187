package dev.baton.persistence.transaction;

import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.CannotCreateTransactionException;

/**
 * A circuit breaker for connection attempts. While it is open, one caller at a time waits for a
 * connection and the others fail immediately. Otherwise each queued call would wait for the pool's
 * timeout in turn, which could take minutes.
 */
final class CircuitBreaker {
  private final Semaphore probePermit = new Semaphore(1);
  private volatile @Nullable CannotCreateTransactionException lastFailure;

  boolean isOpen() {
    return lastFailure != null;
  }

  <T> T execute(Supplier<T> connectionAttempt) {
    CannotCreateTransactionException previousFailure = lastFailure;
    if (previousFailure != null && !probePermit.tryAcquire()) {
      throw previousFailure;
    }
    try {
      T result = connectionAttempt.get();
      lastFailure = null;
      return result;
    } catch (CannotCreateTransactionException e) {
      lastFailure = e;
      throw e;
    } finally {
      if (previousFailure != null) {
        probePermit.release();
      }
    }
  }
}
