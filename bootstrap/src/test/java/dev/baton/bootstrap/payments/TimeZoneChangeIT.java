package dev.baton.bootstrap.payments;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeZoneChangeIT extends AwardTestBase {
  private static final Map<String, String> ZONES =
      Map.of(
          "Tokyo", "Asia/Tokyo",
          "LA", "America/Los_Angeles",
          "NY", "America/New_York",
          "London", "Europe/London",
          "Sydney", "Australia/Sydney");

  /**
   * Each visit is a city, a day of November and a local time. A point adjustment creates the
   * account.
   */
  @ParameterizedTest
  @CsvSource({
    "Tokyo 05T08:00; Tokyo 06T08:00; Tokyo 07T08:00",
    "LA 05T20:00; LA 06T20:00; LA 07T20:00",
    "LA 05T20:00; NY 06T20:00; LA 07T22:30; LA 08T20:00",
    "LA 05T10:00; London 06T07:00; London 07T20:00",
    "LA 05T22:00; Sydney 07T08:00; Sydney 08T08:00"
  })
  void awardsEachLocalDateAndKeepsStreak(String visits) {
    String daily =
        anonymous.defineTask("{'evaluator':'checkin','period':'DAILY','points':1,'zone':'user'}");
    String streak =
        anonymous.defineTask(
            "{'evaluator':'streak','period':'ONCE','points':0,'need_days':9,'of':'" + daily + "'}");
    backend
        .withHeader("Idempotency-Key", "welcome")
        .post(userPath + "/points", Map.of("amount", 100, "reason", "Welcome"))
        .assertOk();
    String[] visitList = visits.split("; ", -1);
    for (String visit : visitList) {
      String[] parts = visit.split(" ", -1);
      String zone = ZONES.get(parts[0]);
      clock.set(LocalDateTime.parse("2026-11-" + parts[1]).atZone(ZoneId.of(zone)).toInstant());
      checkIn(createClientInZone(zone), daily);
    }
    assertThat(user.getBalance() - 100).as("awards").isEqualTo(visitList.length);
    assertThat(getTask(streak).getLong("progress/current"))
        .as("streak length")
        .isEqualTo(visitList.length);
  }
}
