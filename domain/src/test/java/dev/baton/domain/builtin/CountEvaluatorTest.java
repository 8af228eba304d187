package dev.baton.domain.builtin;

import static dev.baton.domain.TaskFixtures.COUNT_TASK;
import static dev.baton.domain.TaskFixtures.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.DomainFixture;
import dev.baton.domain.evaluator.Event;
import dev.baton.domain.evaluator.EventEvaluator;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evaluator.Readings;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CountEvaluatorTest extends DomainFixture {
  @Test
  void countsEachEventOnceUpToTarget() {
    defineTask(COUNT_TASK);
    List.of("1", "1", "2").forEach(id -> recordEvent("quiz", id, null));
    assertThat(getStatus("quiz").progress()).isEqualTo(new Progress(2, 3, "events"));
    List.of("3", "4").forEach(id -> recordEvent("quiz", id, null));
    assertThat(getStatus("quiz").progress().current()).isEqualTo(3);
    assertThat(getBalance()).isEqualTo(5);
  }

  @Test
  void countsDistinctSubjectsAndIgnoresEventsWithoutSubject() {
    defineTask(COUNT_TASK + "distinct=true");
    recordEvent("quiz", "1", "algebra");
    recordEvent("quiz", "2", "algebra");
    recordEvent("quiz", "3", null);
    recordEvent("quiz", "4", "botany");
    assertThat(getStatus("quiz").progress()).isEqualTo(new Progress(2, 3, "subjects"));
  }

  @ParameterizedTest
  @CsvSource({"score, 0, 1", "score, 0.5, 1", "score, -0.01, 0", "other, 100, 0"})
  void countsEventOnlyIfReadingIsAtLeastMinValue(String reading, double value, long expectedCount) {
    EventEvaluator evaluator =
        defineTask(COUNT_TASK + "reading=score min_value=0").getEvaluatorAs(EventEvaluator.class);
    Event event =
        new Event("1", "passed", Optional.empty(), clock.instant(), Readings.of(reading, value));

    assertThat(evaluator.progress(evaluator.observe(event)).current()).isEqualTo(expectedCount);
  }

  @ParameterizedTest
  @CsvSource({
    "reading=score, min_value is required if reading is set.",
    "min_value=80, reading is required if min_value is set.",
    "min_value=80 reading=a_name_that_is_longer_than_32_bytes, reading is too long"
  })
  void rejectsIncompleteOrUnmatchableThreshold(String settings, String expectedMessage) {
    assertThat(assertInvalid(() -> defineTask(COUNT_TASK + settings)))
        .hasMessageContaining(expectedMessage);
  }
}
