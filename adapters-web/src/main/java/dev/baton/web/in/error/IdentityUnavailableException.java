package dev.baton.web.in.error;

/** Thrown when a token cannot be verified because the identity provider's keys are unavailable. */
public final class IdentityUnavailableException extends RuntimeException {
  public IdentityUnavailableException() {
    super("The identity provider's keys cannot be fetched. Try again shortly.", null, false, false);
  }
}
