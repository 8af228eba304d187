package dev.baton.web.in.error;

/** Thrown when a credential is missing or rejected. The message never contains the credential. */
public final class UnauthenticatedException extends RuntimeException {
  public UnauthenticatedException(String expectedCredential) {
    super(formatAdvice(expectedCredential), null, false, false);
  }

  public UnauthenticatedException(String reason, String expectedCredential) {
    super(
        "The credential was rejected (" + reason + "). " + formatAdvice(expectedCredential),
        null,
        false,
        false);
  }

  private static String formatAdvice(String expectedCredential) {
    return "Send 'Authorization: Bearer' with " + expectedCredential + ".";
  }
}
