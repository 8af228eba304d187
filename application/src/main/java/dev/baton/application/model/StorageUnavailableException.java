package dev.baton.application.model;

/**
 * Thrown when storage is unreachable or overloaded. The failure is transient, so a retry may
 * succeed.
 */
public final class StorageUnavailableException extends RuntimeException {
  public StorageUnavailableException() {
    super("The database is unavailable or too busy. Try again shortly.", null, false, false);
  }
}
