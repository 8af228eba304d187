package com.example.recipes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.evidence.Evidence;
import dev.baton.kit.EvaluatorKit;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SeenLinesTest {
  @Test
  void passesKit() {
    EvaluatorKit.of(SeenLines.TYPE, Map.of("need_count", 60))
        .checkBeats(
            Map.of(),
            Map.of("first_line", 1, "last_line", 40),
            Map.of("first_line", 21, "last_line", 60));
  }

  @Test
  void countsOverlappingLinesOnce() {
    SeenLines seenLines = new SeenLines(100);
    Evidence evidence =
        Heartbeats.observeAll(
            seenLines,
            Readings.NONE,
            new Readings(Map.of("first_line", 1.0, "last_line", 40.0)),
            Readings.NONE,
            new Readings(Map.of("first_line", 31.0, "last_line", 50.0)));

    assertEquals(50, seenLines.progress(evidence).current());
  }
}
