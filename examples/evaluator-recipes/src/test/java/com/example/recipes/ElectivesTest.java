package com.example.recipes;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.baton.domain.Invalid;
import dev.baton.kit.EvaluatorKit;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ElectivesTest {
  @Test
  void passesKit() {
    EvaluatorKit.of(Electives.TYPE, Map.of("of", List.of("a", "b", "c"))).checkMembers("a", "c");
  }

  @Test
  void rejectsTooFewReachableMembers() {
    Electives electives = new Electives(List.of("a", "b", "c"));
    List<Electives.Member> reachable = List.of(new Electives.Member("a", Duration.ZERO));

    assertThrows(Invalid.class, () -> electives.checkMembers(reachable));
  }
}
