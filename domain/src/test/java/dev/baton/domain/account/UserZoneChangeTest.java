package dev.baton.domain.account;

import static dev.baton.domain.TaskFixtures.CHECK_IN_TASK;
import static dev.baton.domain.TaskFixtures.STREAK_TASK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.DomainFixture;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tests zone changes with a daily task in the user's zone and a streak that follows it. */
class UserZoneChangeTest extends DomainFixture {
  private static final List<String> ZONE_IDS =
      List.of(
          "Pacific/Honolulu",
          "America/Los_Angeles",
          "America/New_York",
          "Europe/London",
          "Europe/Helsinki",
          "Asia/Kolkata",
          "Asia/Tokyo",
          "Pacific/Auckland");

  @BeforeEach
  void defineCheckInAndStreak() {
    defineTask(CHECK_IN_TASK + "zone=user points=1");
    defineTask(STREAK_TASK + "need_days=999");
  }

  @Test
  void appliesFirstZoneImmediatelyAndRetainsIt() {
    assertThat(getStatus("hello").resetsAt()).hasValue(Instant.parse("2026-11-04T00:00:00Z"));
    checkIn("hello");
    changeUserZone("Asia/Tokyo");
    changeUserZone("no zone");
    assertThat(getStatus("hello").resetsAt()).hasValue(Instant.parse("2026-11-03T15:00:00Z"));
  }

  /**
   * Each zone change takes at least nine hours, and the user checks in once on each new local date.
   */
  @Property(seed = "12", tries = 200)
  void awardsEveryLocalDateAndKeepsStreakAcrossZoneChanges(@ForAll long seed) {
    UserZoneChangeTest fixture = new UserZoneChangeTest();
    fixture.defineCheckInAndStreak();
    Random random = new Random(seed);
    ZoneId currentZone = ZoneId.of(ZONE_IDS.get(random.nextInt(ZONE_IDS.size())));
    for (int day = 1; day <= 12; day++) {
      fixture.changeUserZone(currentZone.getId());
      fixture.checkIn("hello");
      assertThat(List.of(fixture.getBalance(), fixture.getStatus("run").progress().current()))
          .containsOnly((long) day);

      LocalDate today = LocalDate.ofInstant(fixture.clock.instant(), currentZone);
      ZoneId nextZone =
          random.nextBoolean()
              ? currentZone
              : ZoneId.of(ZONE_IDS.get(random.nextInt(ZONE_IDS.size())));
      Instant arrival =
          fixture.clock.instant().plus(Duration.ofHours(nextZone.equals(currentZone) ? 0 : 9));
      Instant requested =
          today.plusDays(1).atStartOfDay(nextZone).plusMinutes(random.nextInt(24 * 60)).toInstant();
      fixture.clock.set(requested.isAfter(arrival) ? requested : arrival);
      currentZone = nextZone;
    }
  }

  @Test
  void awardsAfterLocalMidnightFollowingSmallEastwardChange() {
    clock.set("2026-11-03T17:00:00Z");
    changeUserZone("Europe/London");
    checkIn("hello");
    clock.set("2026-11-04T00:30:00+02:00");
    changeUserZone("Europe/Helsinki");
    checkIn("hello");
    assertThat(getBalance()).isEqualTo(2);
  }

  @Test
  void missedDayBreaksStreakDespiteZoneChange() {
    changeUserZone("Europe/London");
    checkIn("hello");
    clock.set("2026-11-05T12:00:00+09:00");
    changeUserZone("Asia/Tokyo");
    checkIn("hello");
    assertThat(getStatus("run").progress().current()).isEqualTo(1);
  }

  @Test
  void alternatingZonesEarnsNoExtraAwards() {
    clock.set("2026-11-03T10:30:00Z");
    changeUserZone("UTC");
    checkIn("hello");
    for (int step = 0; step < 30 * 24 * 6; step++) {
      changeUserZone(step / 7 % 2 == 0 ? "Pacific/Kiritimati" : "Pacific/Pago_Pago");
      checkIn("hello");
      assertThat(getBalance()).isLessThanOrEqualTo(step < 8 * 6 ? 1 : 3 + step / (24 * 6));
      clock.advance(Duration.ofMinutes(10));
    }
  }

  @Test
  void awardPostponesPendingZoneChange() {
    clock.set("2026-11-03T12:00:00Z");
    changeUserZone("Pacific/Honolulu");
    changeUserZone("Pacific/Kiritimati");
    clock.advance(Duration.ofMinutes(59));
    checkIn("hello");
    clock.advance(Duration.ofMinutes(2));
    checkIn("hello");
    assertThat(getBalance()).isOne();
  }

  @Test
  void dailyAwardsDoNotPostponeZoneChangeIndefinitely() {
    changeUserZone("Europe/London");
    for (int day = 0; day < 2; day++) {
      checkIn("hello");
      changeUserZone("Asia/Tokyo");
      clock.advance(Duration.ofDays(1));
    }
    assertThat(getStatus("hello").resetsAt()).hasValue(Instant.parse("2026-11-05T15:00:00Z"));
  }
}
