package dev.baton.persistence.transaction;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs one line when an outage starts and one when it ends, regardless of how many calls fail. */
final class OutageLog {
  private static final Logger log = LoggerFactory.getLogger(OutageLog.class);

  /**
   * The time without failures after which an outage can end. A degraded database lets some calls
   * succeed, which must not start a new outage each time.
   */
  private static final Duration RECOVERY_PERIOD = Duration.ofSeconds(5);

  private record Failure(Instant at, boolean isWrite) {}

  private final InstantSource clock;
  private @Nullable Failure lastFailure;

  OutageLog(InstantSource clock) {
    this.clock = clock;
  }

  synchronized void recordFailure(boolean isWrite, String cause) {
    if (lastFailure == null) {
      log.warn("The database is unavailable: {}", cause);
    }
    lastFailure = new Failure(clock.instant(), isWrite);
  }

  /**
   * Records a successful call. A read does not end an outage of writes, because a full disk is
   * still readable.
   */
  synchronized void recordSuccess(boolean isWrite) {
    if (lastFailure != null
        && (isWrite || !lastFailure.isWrite())
        && clock.instant().isAfter(lastFailure.at().plus(RECOVERY_PERIOD))) {
      lastFailure = null;
      log.info("The database is available again");
    }
  }
}
