package dev.baton.domain.time;

import static dev.baton.domain.TaskFixtures.DEFAULT_ZONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.TestClock;
import dev.baton.domain.evidence.Span;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskCalendarTest {
  private static final ZoneHistory DEFAULT_ZONE_HISTORY =
      ZoneHistory.of(DEFAULT_ZONE, ZoneSetting.DEFAULT);
  private static final List<ZoneSetting> ZONES =
      Stream.of(
              "Pacific/Kiritimati",
              "Pacific/Honolulu",
              "America/New_York",
              "Asia/Kathmandu",
              "America/Havana",
              "UTC")
          .map(ZoneSetting::new)
          .toList();

  @ParameterizedTest
  @CsvSource({
    "DAILY, America/New_York, 2026-11-01T04:30:00Z, 2026-11-01, 2026-11-02T05:00:00Z",
    "DAILY, America/New_York, 2026-03-08T05:00:00Z, 2026-03-08, 2026-03-09T04:00:00Z",
    "DAILY, America/St_Johns, 2010-11-07T02:45:00Z, 2010-11-07, 2010-11-08T03:30:00Z",
    "WEEKLY, UTC, 2027-01-03T23:59:59Z, 2026-12-28, 2027-01-04T00:00:00Z",
    "MONTHLY, Asia/Shanghai, 2028-01-31T16:00:00Z, 2028-02-01, 2028-02-29T16:00:00Z",
    "YEARLY, Asia/Shanghai, 2027-12-31T16:00:00Z, 2028-01-01, 2028-12-31T16:00:00Z",
    "ONCE, UTC, 2027-01-03T00:00:00Z, 1970-01-01, 9999-12-31T00:00:00Z"
  })
  void derivesPeriodFromLocalDate(
      Cadence cadence, String zone, Instant at, LocalDate start, Instant end) {
    TaskCalendar calendar =
        new TaskCalendar(ZoneHistory.of(DEFAULT_ZONE, new ZoneSetting(zone)), DEFAULT_ZONE_HISTORY);
    assertThat(cadence.startOf(calendar.getDateAt(at))).isEqualTo(start);
    assertThat(
            List.of(
                calendar.getNextPeriodStart(cadence, at),
                calendar.getNextPeriodStart(cadence, start)))
        .containsOnly(end);
    assertThat(calendar.getPeriodSpans(cadence, start).list())
        .singleElement()
        .extracting(Span::to)
        .isEqualTo(end.toEpochMilli());
  }

  @Property(seed = "5", tries = 10)
  void taskZoneChangeKeepsCurrentDayEndAndDateOrder(@ForAll long seed) {
    Random random = new Random(seed);
    ZoneHistory zoneHistory = DEFAULT_ZONE_HISTORY;
    Instant now = Instant.parse("2026-11-10T00:00:00Z");
    LocalDate latest = LocalDate.MIN;
    for (int step = 0; step < 100; step++) {
      now = now.plusSeconds(random.nextInt(step % 2 == 0 ? 60 : 100_000));
      TaskCalendar before = new TaskCalendar(zoneHistory, DEFAULT_ZONE_HISTORY);
      zoneHistory = zoneHistory.changeTaskZone(ZONES.get(random.nextInt(ZONES.size())), now);
      TaskCalendar after = new TaskCalendar(zoneHistory, DEFAULT_ZONE_HISTORY);
      Instant end = after.getNextPeriodStart(Cadence.DAILY, now);
      assertThat(after.getDateAt(now)).isEqualTo(before.getDateAt(now)).isAfterOrEqualTo(latest);
      // A pending change is replaced, which can move the end of the day.
      if (before.taskZones().getLatestZone().equals(before.taskZones().getZoneAt(now))) {
        assertThat(end).isEqualTo(before.getNextPeriodStart(Cadence.DAILY, now));
      }
      assertThat(after.getDateAt(end.minusMillis(1)))
          .isEqualTo(after.getDateAt(now))
          .isBefore(after.getDateAt(end));
      latest = after.getDateAt(now);
    }
  }

  @Test
  void appliesTaskZoneChangeAtEndOfDay() {
    TaskCalendar calendar =
        new TaskCalendar(
            DEFAULT_ZONE_HISTORY.changeTaskZone(new ZoneSetting("Asia/Tokyo"), TestClock.START),
            DEFAULT_ZONE_HISTORY);
    Instant midnight = calendar.getNextPeriodStart(Cadence.DAILY, TestClock.START);
    assertThat(midnight).isEqualTo("2026-11-04T00:00:00Z");
    assertThat(calendar.getNextPeriodStart(Cadence.DAILY, midnight))
        .isEqualTo("2026-11-04T15:00:00Z");
    assertThat(calendar.getPreviousDate(LocalDate.parse("2026-11-04"))).isEqualTo("2026-11-03");
  }

  @Test
  void frequentZoneChangesDoNotRedateRecoverableTime() {
    ZoneHistory zoneHistory = ZoneHistory.of(DEFAULT_ZONE, new ZoneSetting("Pacific/Pago_Pago"));
    Instant pendingAt = TestClock.START;
    for (int minute = 10; minute < 30 * 24 * 60; minute += 10) {
      zoneHistory =
          zoneHistory.changeUserZone(
              ZONES.get(minute / 10 % 5), pendingAt.plusSeconds(60L * minute), Instant.EPOCH);
      if (minute < 7.6 * 24 * 60) {
        assertThat(zoneHistory.getZoneAt(pendingAt).name()).isEqualTo("Pacific/Pago_Pago");
      }
    }
    assertThat(zoneHistory.changes()).hasSizeLessThan(200);
  }
}
