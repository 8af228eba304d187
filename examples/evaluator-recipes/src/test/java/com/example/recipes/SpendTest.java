package com.example.recipes;

import dev.baton.kit.EvaluatorKit;
import dev.baton.kit.SampleEvent;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SpendTest {
  @Test
  void passesKit() {
    EvaluatorKit.of(Spend.TYPE, Map.of("event", "order.paid", "need_amount", 5000))
        .checkEvents(
            SampleEvent.of(Map.of("amount", 2000)),
            SampleEvent.of(Map.of("amount", 2000)),
            SampleEvent.of(Map.of("amount", 1000)));
  }
}
