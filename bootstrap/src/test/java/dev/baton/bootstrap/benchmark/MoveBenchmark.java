package dev.baton.bootstrap.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.baton.bootstrap.support.Jar;
import dev.baton.bootstrap.support.Node;
import dev.baton.domain.TestClock;
import dev.baton.persistence.TestDatabase;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/**
 * Measures the import from H2 of a million completions, and as many progress rows, spans and ledger
 * entries, with a 128 MB heap.
 */
class MoveBenchmark {
  @Test
  void measuresImportAfterInterruptedRun() throws Exception {
    try (TestDatabase h2 = TestDatabase.createH2();
        TestDatabase postgres = TestDatabase.createPostgres()) {
      Node.start(h2, new TestClock()).close();
      DatabaseSeeder.insertCompletions(h2, Integer.getInteger("baton.rows", 1_000_000));
      String[] arguments = {
        "-XX:TieredStopAtLevel=4",
        "-Xmx128m",
        h2.arguments().get(0).replace("data-dir", "copy-from")
      };
      try (Jar stopped = Jar.launch(0, postgres, arguments)) {
        await()
            .atMost(Duration.ofMinutes(5))
            .until(() -> stopped.readOutput().contains("completions: 100000 of"));
        stopped.process().destroy();
        stopped.process().waitFor();
      }

      long startNanos = System.nanoTime();
      try (Jar rerun = Jar.launch(0, postgres, arguments)) {
        assertThat(rerun.process().waitFor()).as(rerun::readOutput).isZero();
        Measurements.printRow(
            "Seconds to move",
            (System.nanoTime() - startNanos) / 1e9,
            rerun.readOutput().lines().filter(line -> line.contains("ledger:")).count()
                + " lines of progress for the ledger");
      }
    }
  }
}
