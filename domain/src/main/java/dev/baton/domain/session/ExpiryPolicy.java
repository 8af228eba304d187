package dev.baton.domain.session;

import dev.baton.domain.error.BusinessRuleException;
import java.time.Duration;
import java.time.Instant;

/** Decides when a session expires, and for how long its unsaved time can then still be saved. */
public final class ExpiryPolicy {
  private static final Duration TOKEN_TTL = Duration.ofMinutes(30);
  private static final Duration MAX_SESSION_DURATION = Duration.ofHours(12);
  private static final Duration RECOVERY_PERIOD = Duration.ofDays(7);

  private ExpiryPolicy() {}

  /** Returns the expiry time of {@code session}, truncated to seconds. */
  public static Instant getExpiresAt(Session session) {
    return Instant.ofEpochSecond(
        Math.min(
            session.lastHeartbeatAt().plus(TOKEN_TTL).getEpochSecond(),
            session.identity().startedAt().plus(MAX_SESSION_DURATION).getEpochSecond()));
  }

  static boolean hasExpired(Session session, Instant now) {
    return !now.isBefore(getExpiresAt(session));
  }

  static void requireNotExpired(Session session, Instant now) {
    if (hasExpired(session, now)) {
      throw new BusinessRuleException.SessionExpiredException(getExpiresAt(session));
    }
  }

  /**
   * Returns true if {@code session} has expired with pending evidence, and is within {@code
   * RECOVERY_PERIOD}.
   */
  static boolean isRecoverable(Session session, Instant now) {
    return hasExpired(session, now)
        && session.pending().getSpanCount() > 0
        && !now.isAfter(getExpiresAt(session).plus(RECOVERY_PERIOD));
  }
}
