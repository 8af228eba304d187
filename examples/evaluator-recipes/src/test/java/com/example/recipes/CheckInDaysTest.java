package com.example.recipes;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.baton.domain.Invalid;
import dev.baton.domain.evaluator.Limits;
import dev.baton.domain.time.Cadence;
import dev.baton.kit.EvaluatorKit;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CheckInDaysTest {
  @Test
  void passesKit() {
    EvaluatorKit.of(CheckInDays.TYPE, Map.of("need_days", 2))
        .checkCheckIns("2027-03-01", "2027-03-01", "2027-03-04");
  }

  @Test
  void rejectsPeriodShorterThanRequiredDays() {
    Limits week = new Limits(Cadence.WEEKLY, Duration.ofDays(7), 0);

    new CheckInDays(7).checkTask(week);
    assertThrows(Invalid.class, () -> new CheckInDays(8).checkTask(week));
  }
}
