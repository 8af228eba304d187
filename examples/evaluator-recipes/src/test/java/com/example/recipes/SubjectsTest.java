package com.example.recipes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.baton.domain.evaluator.Event;
import dev.baton.domain.evidence.Evidence;
import dev.baton.kit.EvaluatorKit;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SubjectsTest {
  @Test
  void passesKit() {
    EvaluatorKit.of(Subjects.TYPE, Map.of("event", "tag.used", "need_count", 2))
        .checkEvents("Java", "java", null, "Kotlin");
  }

  @Test
  void ignoresLetterCase() {
    Subjects subjects = new Subjects("tag.used", 2);
    Evidence evidence =
        subjects.merge(
            subjects.observe(new Event("1", "tag.used", Optional.of("Java"), Instant.EPOCH)),
            subjects.observe(new Event("2", "tag.used", Optional.of("JAVA"), Instant.EPOCH)));

    assertEquals(1, subjects.progress(evidence).current());
  }
}
