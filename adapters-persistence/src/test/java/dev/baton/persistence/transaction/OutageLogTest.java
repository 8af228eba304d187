package dev.baton.persistence.transaction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.TestClock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class OutageLogTest {
  private final TestClock clock = new TestClock();
  private final OutageLog outageLog = new OutageLog(clock);

  @Test
  void endsWriteOutageOnlyOnSuccessfulWriteAfterRecoveryPeriod(CapturedOutput log) {
    outageLog.recordFailure(true, "the first cause");
    outageLog.recordSuccess(true);
    outageLog.recordFailure(true, "a repeated failure");
    clock.advance(60_000);
    outageLog.recordSuccess(false);
    outageLog.recordFailure(true, "a repeated failure");
    assertThat(log.getAll())
        .contains("the first cause")
        .doesNotContain("a repeated failure", "again");

    clock.advance(60_000);
    outageLog.recordSuccess(true);
    outageLog.recordFailure(false, "the second cause");
    assertThat(log.getAll()).containsSubsequence("available again", "the second cause");
  }
}
