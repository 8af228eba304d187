package com.example.recipes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.evidence.Evidence;
import dev.baton.kit.EvaluatorKit;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PagesTest {
  @Test
  void passesKit() {
    EvaluatorKit.of(Pages.TYPE, Map.of("page_count", 2))
        .checkBeats(Map.of(), Map.of("page", 1), Map.of("page", 9), Map.of("page", 2));
  }

  @Test
  void keepsRemainingPagesAfterPageCountIsLowered() {
    Evidence saved =
        Heartbeats.observeAll(
            new Pages(9), Readings.NONE, Readings.of("page", 1), Readings.of("page", 9));

    assertEquals(2, new Pages(9).progress(saved).current());
    assertEquals(1, new Pages(8).progress(saved).current());
  }
}
