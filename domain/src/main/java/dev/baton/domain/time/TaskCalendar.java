package dev.baton.domain.time;

import dev.baton.domain.evidence.Spans;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.stream.Stream;

/**
 * The calendar of one task for one user. Each instant is dated in the zone that was in effect at
 * that instant.
 */
public record TaskCalendar(ZoneHistory taskZones, ZoneHistory userZones) {
  public LocalDate getDateAt(Instant instant) {
    return getDateInZone(getZoneAt(instant), instant);
  }

  /** Returns the first instant after {@code instant} that belongs to another period. */
  public Instant getNextPeriodStart(Cadence cadence, Instant instant) {
    LocalDate start = cadence.startOf(getDateAt(instant));
    Instant end = instant;
    // A change of zone moves the midnight, and may itself end the period.
    while (end.isBefore(TimeWindow.NEVER) && cadence.startOf(getDateAt(end)).equals(start)) {
      Instant midnight = getPeriodEndInZone(getZoneAt(end), cadence, start);
      end =
          streamZoneChanges()
              .filter(end::isBefore)
              .filter(midnight::isAfter)
              .findFirst()
              .orElse(midnight);
    }
    return end;
  }

  /**
   * Returns the end of the period that begins on {@code start}, in the zone of its first day. Use
   * it for periods other than the current one.
   */
  public Instant getNextPeriodStart(Cadence cadence, LocalDate start) {
    return getPeriodEndInZone(
        getZoneAt(start.atTime(12, 0).toInstant(ZoneOffset.UTC)), cadence, start);
  }

  /**
   * Returns all instants of the period that contains {@code day}. A zone change can split it into
   * two spans.
   */
  public Spans getPeriodSpans(Cadence cadence, LocalDate day) {
    LocalDate start = cadence.startOf(day);
    Instant last = getPeriodEndInZone(ZoneOffset.MIN, cadence, start);
    Spans spans = Spans.NONE;
    for (Instant at = start.atStartOfDay(ZoneOffset.MAX).toInstant();
        at.isBefore(last);
        at = getNextPeriodStart(cadence, at)) {
      if (cadence.startOf(getDateAt(at)).equals(start)) {
        spans = spans.union(Spans.between(at, getNextPeriodStart(cadence, at)));
      }
    }
    return spans;
  }

  /** Returns the exclusive end of the period that contains {@code day}. */
  public Instant getPeriodEnd(Cadence cadence, LocalDate day) {
    return cadence == Cadence.ONCE
        ? TimeWindow.NEVER
        : getPeriodSpans(cadence, day)
            .findLastInstant()
            .map(last -> last.plusMillis(1))
            .orElseGet(() -> getNextPeriodStart(cadence, cadence.startOf(day)));
  }

  /**
   * Returns the user's last date before {@code day}, skipping any date that an eastward zone change
   * ended early.
   */
  public LocalDate getPreviousDate(LocalDate day) {
    LocalDate date = day.minusDays(1);
    boolean isSkipped =
        streamZoneChanges()
            .anyMatch(changedAt ->
                !getDateInZone(getZoneAt(changedAt.minusMillis(1)), changedAt).isAfter(date)
                    && getDateAt(changedAt).isAfter(date));
    return isSkipped ? getPreviousDate(date) : date;
  }

  public ZoneId getZoneAt(Instant instant) {
    ZoneSetting zone = taskZones.getZoneAt(instant);
    return (zone.equals(ZoneSetting.USER) ? userZones.getZoneAt(instant) : zone)
        .resolveZoneId(taskZones.defaultZone());
  }

  private Stream<Instant> streamZoneChanges() {
    return Stream.concat(taskZones.changes().stream(), userZones.changes().stream())
        .map(ZoneHistory.Change::effectiveFrom)
        .sorted();
  }

  private static Instant getPeriodEndInZone(ZoneId zone, Cadence cadence, LocalDate start) {
    return cadence
        .after(start)
        .map(next -> next.atStartOfDay(zone).toInstant())
        .orElse(TimeWindow.NEVER);
  }

  /**
   * Returns the local date, which does not go back when the zone's clocks are set back across
   * midnight.
   */
  private static LocalDate getDateInZone(ZoneId zone, Instant instant) {
    LocalDate date = LocalDate.ofInstant(instant, zone);
    return instant.isBefore(getPeriodEndInZone(zone, Cadence.DAILY, date))
        ? date
        : date.plusDays(1);
  }
}
