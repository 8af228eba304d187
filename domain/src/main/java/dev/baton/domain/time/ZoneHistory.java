package dev.baton.domain.time;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * The time zone history of a user or a task. A change is never retroactive, so an instant keeps its
 * date however late it is reported.
 */
public record ZoneHistory(ZoneId defaultZone, ZoneSetting initialZone, List<Change> changes) {
  /** The maximum travel time, by which a user's zone change is delayed after an award. */
  private static final Duration MAX_CHANGE_DELAY = Duration.ofHours(8);

  private static final Duration MIN_CHANGE_INTERVAL = Duration.ofHours(1);

  /**
   * Eight days of hourly changes. A token's pending time expires sooner, so frequent changes cannot
   * redate it.
   */
  private static final int MAX_CHANGES = 8 * 24;

  /** A change to {@code zone}, which takes effect at {@code effectiveFrom}. */
  public record Change(ZoneSetting zone, Instant effectiveFrom) {}

  public ZoneHistory {
    changes = List.copyOf(changes);
  }

  public static ZoneHistory of(ZoneId defaultZone, ZoneSetting zone) {
    return new ZoneHistory(defaultZone, zone, List.of());
  }

  /** Returns the most recently requested zone, which may not be in effect yet. */
  public ZoneSetting getLatestZone() {
    return getZoneAt(TimeWindow.NEVER);
  }

  public ZoneSetting getZoneAt(Instant instant) {
    ZoneSetting zone = initialZone;
    for (Change change : changes) {
      zone = instant.isBefore(change.effectiveFrom()) ? zone : change.zone();
    }
    return zone;
  }

  /**
   * Changes a task's zone. The change takes effect once the next day has begun in both zones, so
   * the current day is unaffected.
   */
  public ZoneHistory changeTaskZone(ZoneSetting zone, Instant now) {
    ZoneId currentZone = getZoneAt(now).resolveZoneId(defaultZone);
    LocalDate tomorrow = LocalDate.ofInstant(now, currentZone).plusDays(1);
    return scheduleChange(
        zone,
        now,
        Stream.of(currentZone, zone.resolveZoneId(defaultZone))
            .map(zoneId -> tomorrow.atStartOfDay(zoneId).toInstant()));
  }

  /**
   * Changes a user's zone. The change is delayed until the assumed travel time has passed since
   * {@code lastAwardedAt}: one hour for each hour of offset difference, up to {@code
   * MAX_CHANGE_DELAY}. The user's first zone takes effect immediately.
   */
  public ZoneHistory changeUserZone(ZoneSetting zone, Instant now, Instant lastAwardedAt) {
    if (getZoneAt(now).equals(ZoneSetting.DEFAULT)) {
      return scheduleChange(zone, now, Stream.of(now));
    }
    Duration difference =
        Duration.between(
                LocalDateTime.ofInstant(now, getZoneAt(now).resolveZoneId(defaultZone)),
                LocalDateTime.ofInstant(now, zone.resolveZoneId(defaultZone)))
            .abs();
    Instant earliestChangeAt =
        lastAwardedAt.plus(Collections.min(List.of(difference, MAX_CHANGE_DELAY)));
    return scheduleChange(
        zone,
        now,
        Stream.concat(
            Stream.of(now, earliestChangeAt),
            streamEffectiveChanges(now)
                .map(change -> change.effectiveFrom().plus(MIN_CHANGE_INTERVAL))));
  }

  /**
   * Delays a pending change again after an award at {@code now}, so that it cannot be timed to take
   * effect just after the award.
   */
  public ZoneHistory postponePendingChange(Instant now) {
    return new ZoneHistory(defaultZone, initialZone, streamEffectiveChanges(now).toList())
        .changeUserZone(getLatestZone(), now, now);
  }

  /** Schedules a change for the latest of {@code lowerBounds}, replacing any pending change. */
  private ZoneHistory scheduleChange(ZoneSetting zone, Instant now, Stream<Instant> lowerBounds) {
    if (zone.equals(getLatestZone())) {
      return this;
    }
    List<Change> retained = new ArrayList<>(streamEffectiveChanges(now).toList());
    if (!zone.equals(getZoneAt(now))) {
      retained.add(new Change(zone, lowerBounds.max(Instant::compareTo).orElseThrow()));
    }
    return new ZoneHistory(
        defaultZone,
        retained.size() > MAX_CHANGES ? retained.remove(0).zone() : initialZone,
        retained);
  }

  private Stream<Change> streamEffectiveChanges(Instant now) {
    return changes.stream().filter(change -> !change.effectiveFrom().isAfter(now));
  }
}
