package dev.baton.application;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Runs calls concurrently, each on its own thread. A barrier starts all of them at the same time.
 */
public final class ConcurrentCalls {
  private ConcurrentCalls() {}

  public static <T> List<T> runAll(int threadCount, IntFunction<T> call) {
    Phaser startBarrier = new Phaser(threadCount);
    var results =
        IntStream.range(0, threadCount)
            .mapToObj(i ->
                CompletableFuture.supplyAsync(
                    () -> {
                      startBarrier.arriveAndAwaitAdvance();
                      return call.apply(i);
                    },
                    runnable -> new Thread(runnable).start()))
            .toList();
    return results.stream().map(CompletableFuture::join).toList();
  }
}
