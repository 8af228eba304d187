package com.example.recipes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.evidence.Evidence;
import dev.baton.kit.EvaluatorKit;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FullscreenTest {
  @Test
  void passesKit() {
    EvaluatorKit.of(Fullscreen.TYPE, Map.of("need_seconds", 10))
        .checkBeats(
            Map.of("fullscreen", 1),
            Map.of("fullscreen", 0),
            Map.of("fullscreen", 1),
            Map.of("fullscreen", 1));
  }

  @Test
  void countsOnlyIntervalsThatStartInFullscreen() {
    Fullscreen fullscreen = new Fullscreen(Duration.ofMinutes(1));
    Readings active = Readings.of("fullscreen", 1);
    Evidence evidence =
        Heartbeats.observeAll(
            fullscreen, active, active, Readings.of("fullscreen", 0), Readings.NONE);

    assertEquals(10_000, fullscreen.progress(evidence).current());
  }
}
