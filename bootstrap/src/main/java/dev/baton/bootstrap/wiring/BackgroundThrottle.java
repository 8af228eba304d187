package dev.baton.bootstrap.wiring;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/**
 * Limits one thread's batches to a share of the time while users' saves arrive. Not thread-safe.
 */
final class BackgroundThrottle {
  /** The batches then take a third of the time. */
  private static final int PAUSE_PER_BATCH_TIME = 2;

  private static final Duration MAX_PAUSE = Duration.ofSeconds(2);

  private final LongSupplier saveCount;
  private long saveCountAtBatchStart;
  private long batchStartNanos = System.nanoTime();

  /** {@code saveCount} returns how many saves the node has received. */
  BackgroundThrottle(LongSupplier saveCount) {
    this.saveCount = saveCount;
    this.saveCountAtBatchStart = saveCount.getAsLong();
  }

  /** Call it between batches. It pauses if a save has arrived during the last one. */
  void pauseIfBusy() {
    if (saveCount.getAsLong() != saveCountAtBatchStart) {
      LockSupport.parkNanos(
          Math.min(
              MAX_PAUSE.toNanos(), PAUSE_PER_BATCH_TIME * (System.nanoTime() - batchStartNanos)));
    }
    saveCountAtBatchStart = saveCount.getAsLong();
    batchStartNanos = System.nanoTime();
  }
}
