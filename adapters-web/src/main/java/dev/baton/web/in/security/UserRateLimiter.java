package dev.baton.web.in.security;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.baton.domain.account.UserId;
import dev.baton.web.in.error.RateLimitExceededException;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.TimeMeter;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Limits the request rate with one token bucket per recently active user on this node. */
public final class UserRateLimiter {
  private static final int MAX_USERS = 20_000;

  private final LoadingCache<UserId, Bucket> buckets;
  private final String errorDetail;

  public UserRateLimiter(int burst, int perSecond, Clock clock) {
    TimeMeter timeMeter = new MonotonicTimeMeter(clock);
    this.buckets =
        Caffeine.newBuilder()
            .maximumSize(MAX_USERS)
            .expireAfterAccess(Duration.ofSeconds(burst / perSecond + 1L))
            .build(user ->
                Bucket.builder()
                    .addLimit(limit ->
                        limit.capacity(burst).refillGreedy(perSecond, Duration.ofSeconds(1)))
                    .withCustomTimePrecision(timeMeter)
                    .build());
    this.errorDetail =
        "The rate limit per user is a burst of "
            + burst
            + " requests that access storage, then "
            + perSecond
            + " per second. Slow down.";
  }

  /**
   * Consumes one permit for a request that accesses storage, or throws {@link
   * RateLimitExceededException}. Never blocks.
   */
  public void acquirePermit(UserId user) {
    if (!buckets.get(user).tryConsume(1)) {
      throw new RateLimitExceededException(errorDetail);
    }
  }

  /**
   * Ignores backward clock adjustments, which would otherwise stop refills until the clock caught
   * up.
   */
  private static final class MonotonicTimeMeter implements TimeMeter {
    private final Clock clock;
    private long lastClockMillis;
    private long elapsedMillis;

    MonotonicTimeMeter(Clock clock) {
      this.clock = clock;
      this.lastClockMillis = clock.millis();
    }

    @Override
    public synchronized long currentTimeNanos() {
      long now = clock.millis();
      elapsedMillis += Math.max(0, now - lastClockMillis);
      lastClockMillis = now;
      return TimeUnit.MILLISECONDS.toNanos(elapsedMillis);
    }

    @Override
    public boolean isWallClockBased() {
      return false;
    }
  }
}
