package dev.baton.web.in.error;

/** Thrown when a request exceeds a user's rate limit or the limit on concurrent exports. */
public final class RateLimitExceededException extends RuntimeException {
  public RateLimitExceededException(String message) {
    super(message, null, false, false);
  }
}
