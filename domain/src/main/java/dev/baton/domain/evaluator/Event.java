package dev.baton.domain.evaluator;

import dev.baton.domain.Invalid;
import dev.baton.domain.TextValidator;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** A user action that the host's backend reported. Its {@code id} is unique for that user. */
public record Event(
    String id, String name, Optional<String> subject, Instant occurredAt, Readings readings) {
  private static final Duration ALLOWED_SKEW = Duration.ofMinutes(1);

  public Event {
    TextValidator.requireValid("event_id", id, 255);
    name = TextValidator.normalizeName("name", name, Setting.MAX_TEXT_BYTES);
    subject.ifPresent(text -> TextValidator.requireValid("subject", text, 255));
  }

  /** Creates an event without readings. */
  public Event(String id, String name, Optional<String> subject, Instant occurredAt) {
    this(id, name, subject, occurredAt, Readings.NONE);
  }

  /**
   * Returns the {@code claimed} time, or {@code now} if it is empty. Rejects a time more than
   * {@code ALLOWED_SKEW} in the future.
   */
  public static Instant timeOf(String field, Optional<Instant> claimed, Instant now) {
    Instant at = claimed.orElse(now);
    if (at.isAfter(now.plus(ALLOWED_SKEW))) {
      throw new Invalid(field, "is in the future: the server's time is " + now + ".");
    }
    return at;
  }
}
