package dev.baton.web.in.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Base64;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the fuzz target itself, and replays inputs that have caused a decoder to fail. */
class DecodersTest {
  @ParameterizedTest
  @CsvSource({"TOKEN,AA==,fw==", "BODY,e30=,ew==", "TASK,AAFh,AAE="})
  void acceptsValidAndRejectsInvalidInput(
      Decoders decoder, String validInput, String invalidInput) {
    assertThat(decoder.acceptsInput(Base64.getDecoder().decode(validInput))).isTrue();
    assertThat(decoder.acceptsInput(Base64.getDecoder().decode(invalidInput))).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"BODY,eyJhIjoxZTk5OTk5OTk5OTk5fQ=="})
  void rejectsRegressionInputs(Decoders decoder, String input) {
    assertThat(decoder.acceptsInput(Base64.getDecoder().decode(input))).isFalse();
  }
}
