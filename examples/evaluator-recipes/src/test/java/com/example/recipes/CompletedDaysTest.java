package com.example.recipes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.baton.domain.evidence.Evidence;
import dev.baton.kit.EvaluatorKit;
import java.time.LocalDate;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CompletedDaysTest {
  @Test
  void passesKit() {
    EvaluatorKit.of(CompletedDays.TYPE, Map.of("of", "daily", "need_days", 2))
        .checkCompletions("2027-03-01", "2027-03-09");
  }

  @Test
  void countsEachDayOnce() {
    CompletedDays completedDays = new CompletedDays("daily", 2);
    LocalDate day = LocalDate.parse("2027-03-01");
    Evidence evidence = completedDays.observe(day, day.minusDays(1));

    assertEquals(1, completedDays.progress(completedDays.merge(evidence, evidence)).current());
  }
}
