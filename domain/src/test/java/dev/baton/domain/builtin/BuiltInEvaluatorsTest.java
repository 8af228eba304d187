package dev.baton.domain.builtin;

import dev.baton.kit.EvaluatorKit;
import dev.baton.kit.SampleEvent;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BuiltInEvaluatorsTest {

  @Test
  void dwellSatisfiesContract() {
    EvaluatorKit.of(DwellEvaluator.TYPE, Map.of("need_seconds", 10))
        .checkBeats(Map.of(), Map.of(), Map.of());
  }

  @Test
  @SuppressWarnings("unchecked")
  void coverageSatisfiesContractForFragmentedDayLongRecording() {
    Map<String, Integer>[] positions =
        IntStream.range(0, 240)
            .mapToObj(i -> Map.of("position_ms", i / 2 * 700_001 + i % 2 * 9000))
            .toArray(Map[]::new);

    EvaluatorKit.of(
            CoverageEvaluator.TYPE,
            Map.of("duration_seconds", 86_399.9, "need_percent", 1, "max_rate", 2.1))
        // The cap by credited time is recomputed with the new rate on each evaluation.
        .tolerating("max_rate", "max_gap_ms")
        .checkBeats(positions);
  }

  @Test
  void checkInSatisfiesContract() {
    EvaluatorKit.of(SingleCheckInEvaluator.TYPE, Map.of())
        .checkCheckIns("2027-03-01", "2027-03-02");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void countSatisfiesContract(boolean distinct) {
    EvaluatorKit.of(
            CountEvaluator.TYPE, Map.of("event", "passed", "need_count", 3, "distinct", distinct))
        .checkEvents("a", "b", "a", null, "c", "d", "e");
  }

  @Test
  void countWithMinValueSatisfiesContract() {
    EvaluatorKit.of(
            CountEvaluator.TYPE,
            Map.of(
                "event",
                "graded",
                "need_count",
                2,
                "distinct",
                true,
                "reading",
                "score",
                "min_value",
                80))
        .checkEvents(
            SampleEvent.of("a", Map.of("score", 80)),
            SampleEvent.of("b", Map.of("score", 79)),
            SampleEvent.of("b", Map.of("score", 95)));
  }

  @Test
  void compositesSatisfyContract() {
    EvaluatorKit.of(AllOfEvaluator.TYPE, Map.of("of", List.of("a", "b")))
        .checkMembers("a", "a", "b");
    EvaluatorKit.of(TotalTimeEvaluator.TYPE, Map.of("of", List.of("a", "b"), "need_seconds", 90))
        .checkMembers("a", "b");
  }

  @Test
  void visitsSatisfiesContract() {
    EvaluatorKit.of(VisitsEvaluator.TYPE, Map.of("need_count", 2, "need_seconds", 5))
        .checkBeats(Map.of(), Map.of(), Map.of(), Map.of());
  }

  @Test
  void streakSatisfiesContract() {
    EvaluatorKit.of(StreakEvaluator.TYPE, Map.of("of", "daily", "need_days", 3))
        .checkCompletions("2027-02-27", "2027-03-01", "2027-02-28", "2027-03-05");
  }
}
