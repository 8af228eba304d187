package dev.baton.domain;

import static dev.baton.domain.TaskFixtures.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextValidatorTest {
  @ParameterizedTest
  @CsvSource({"a, 1", "é, 2", "\u07ff, 2", "\u0800, 3", "\uffff, 3", "\ud800\udc00, 4"})
  void measuresLengthInUtf8Bytes(String text, int bytes) {
    assertThat(TextValidator.requireValid("f", text, bytes)).isEqualTo(text);
    assertThat(assertInvalid(() -> TextValidator.requireValid("f", text, bytes - 1)))
        .hasMessageStartingWith("f is too long: " + bytes);
  }

  @Test
  void rejectsBlankAndNonPrintableText() {
    assertThat(List.of("", " ", "a\nb", "a\0", "a\ud800", "a\udfff"))
        .allSatisfy(text ->
            assertThat(assertInvalid(() -> TextValidator.requireValid("f", text, 99)).field())
                .isEqualTo("f"));
  }

  @Test
  void trimsInvisibleCharactersFromName() {
    assertThat(List.of("a b ", "\ta b", "\u00a0a b\u3000", "\ufeffa b\u200b"))
        .allSatisfy(text -> assertThat(TextValidator.normalizeName("f", text, 3)).isEqualTo("a b"));
    assertInvalid(() -> TextValidator.normalizeName("f", "  ", 3));
  }
}
