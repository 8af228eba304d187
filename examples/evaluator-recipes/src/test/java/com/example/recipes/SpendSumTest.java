package com.example.recipes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.baton.domain.evaluator.Event;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.evidence.Evidence;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SpendSumTest {
  @Test
  void sumsEachEventOnceAndIgnoresNegativeAmounts() {
    Spend spend = new Spend("order.paid", 5000);
    Evidence evidence = Evidence.NONE;
    for (Event event :
        List.of(
            createOrder("a", 700),
            createOrder("b", 700),
            createOrder("a", 700),
            createOrder("c", -50))) {
      evidence = spend.merge(evidence, spend.observe(event));
    }

    assertEquals(1400, spend.progress(evidence).current());
  }

  private static Event createOrder(String id, long amount) {
    return new Event(
        id, "order.paid", Optional.empty(), Instant.EPOCH, Readings.of("amount", amount));
  }
}
