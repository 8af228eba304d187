package com.example.recipes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.baton.domain.Invalid;
import dev.baton.kit.EvaluatorKit;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SlidesTest {
  /**
   * Each five-second interval counts for the slide at its start, so both slides get ten seconds.
   */
  @Test
  void passesKit() {
    EvaluatorKit.of(Slides.TYPE, Map.of("slide_count", 2, "need_seconds", 10))
        .checkBeats(
            Map.of("slide", 1),
            Map.of("slide", 2),
            Map.of("slide", 2),
            Map.of("slide", 1),
            Map.of("slide", 1));
  }

  @Test
  void rejectsRequiredCountAboveSlideCount() {
    Map<String, Integer> settings = Map.of("slide_count", 2, "need_count", 3, "need_seconds", 10);

    assertEquals(
        "need_count", assertThrows(Invalid.class, () -> Slides.TYPE.configure(settings)).field());
  }
}
