package com.example.scroll;

import dev.baton.kit.EvaluatorKit;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ScrollTest {
  @Test
  void scrollPassesTheKit() {
    EvaluatorKit.of(Scroll.TYPE, Map.of("need_seconds", 10))
        .checkBeats(Map.of(), Map.of("scroll_percent", 40), Map.of("scroll_percent", 95), Map.of());
  }
}
