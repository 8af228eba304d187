package dev.baton.web.in.http;

import static dev.baton.domain.TaskFixtures.assertInvalid;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.evaluator.Readings;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FieldValueTest {

  @Test
  void convertsOnlyIntegersToText() {
    assertThat(List.of(createValue(7).asText(), createValue(7L).asText())).containsOnly("7");
    assertThat(List.of(1.5, true, List.of(), Map.of()))
        .allSatisfy(raw ->
            assertThat(assertInvalid(createValue(raw)::asText).getMessage())
                .isEqualTo("f must be text."));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1803862800000",
        "2027-03-01T01:00:00Z",
        "2027-03-01 09:00+08:00",
        "2027-03-01T01:00:00.0004Z"
      })
  void parsesEpochMillisecondsAndOffsetDateTime(String text) {
    assertThat(createValue(text).asInstant()).isEqualTo("2027-03-01T01:00:00Z");
  }

  @Test
  void acceptsInclusiveBoundsAndUpToFortyCharacters() {
    assertThat(
            List.of(createValue(1).asLong(1, 9), createValue("9." + "0".repeat(38)).asLong(1, 9)))
        .containsExactly(1L, 9L);
    assertThat(assertInvalid(() -> createValue("9." + "0".repeat(39)).asLong(1, 9)).field())
        .isEqualTo("f");
  }

  @Test
  void rejectsInvalidDate() {
    assertThat(createValue("2028-02-29").asDate()).isEqualTo("2028-02-29");
    assertThat(List.of("2027-02-29", "+12027-01-01"))
        .allSatisfy(
            text -> assertThat(assertInvalid(createValue(text)::asDate).field()).isEqualTo("f"));
  }

  @Test
  void rejectsOversizedListAndNullItems() {
    assertThat(createValue(List.of(1, 2)).asList(2))
        .containsExactly(createValue(1), createValue(2));
    assertThat(List.of(List.of(1, 2, 3), Arrays.asList(1, null), "1"))
        .allSatisfy(raw ->
            assertThat(assertInvalid(() -> createValue(raw).asList(2)).field()).isEqualTo("f"));
  }

  @Test
  void limitsReadingsToEightNamedNumbers() {
    Map<String, Object> eight =
        IntStream.range(0, 8).boxed().collect(toMap(i -> "r" + i, i -> -1e15));
    Map<String, Object> nine = new HashMap<>(eight);
    nine.put("more", 1);

    assertThat(parseReadings(eight).values()).isEqualTo(eight);
    assertThat(List.of(nine, Map.of("a", "1"), Map.of("a", 1e16), Map.of("a".repeat(33), 1), 5))
        .allSatisfy(raw ->
            assertThat(assertInvalid(() -> parseReadings(raw)).field()).isEqualTo("readings"));
  }

  private static Readings parseReadings(Object raw) {
    return new Readings(new FieldValue("readings", raw).asNumberMap());
  }

  private static FieldValue createValue(Object raw) {
    return new FieldValue("f", raw);
  }
}
