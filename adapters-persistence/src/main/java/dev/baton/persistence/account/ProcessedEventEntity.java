package dev.baton.persistence.account;

import static java.util.Objects.requireNonNull;

import dev.baton.domain.evaluator.Event;
import dev.baton.persistence.common.ColumnCodec;
import dev.baton.persistence.common.SequenceIdEntity;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "event_receipts")
class ProcessedEventEntity extends SequenceIdEntity {
  long accountId;
  String eventId;
  Instant occurredAt;

  @Column(name = "stated_at")
  @Nullable Instant explicitTime;

  private @Nullable String eventName;
  private @Nullable String subject;

  /** A JSON object, or null if the event had no readings. */
  private @Nullable String readings;

  ProcessedEventEntity() {}

  ProcessedEventEntity(long accountId, Event event, boolean hasExplicitTime) {
    this.accountId = accountId;
    eventId = event.id();
    occurredAt = event.occurredAt();
    explicitTime = hasExplicitTime ? occurredAt : null;
    backfillPayload(event);
  }

  /**
   * Copies the name, subject and readings of {@code event}, unless they are already stored.
   * Releases before 0.3.0 stored none of them.
   */
  final void backfillPayload(Event event) {
    if (eventName == null) {
      eventName = event.name();
      subject = event.subject().orElse(null);
      readings = ColumnCodec.formatReadings(event.readings());
    }
  }

  Event toEvent() {
    return new Event(
        eventId,
        requireNonNull(eventName),
        Optional.ofNullable(subject),
        occurredAt,
        ColumnCodec.parseReadings(readings));
  }
}
