package dev.baton.bootstrap.config;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsValidatorTest {
  @ParameterizedTest
  @CsvSource({
    "BATON_TASK_FILE, BATON_TASKS_FILE",
    "BATON_TASKS__FILE, BATON_TASKS_FILE",
    "BATON_API_KEY, BATON_API_KEYS",
    "BATON_CORS_ORIGIN, BATON_CORS_ORIGINS",
    "BATON_IDENTITY_JWKS_URI, BATON_IDENTITY_JWK_SET_URI",
    "BATON_KEYS_3_DOMAIN, BATON_KEYS_0_DOMAIN_ID",
    "BATON_WEBHOOK_0_URL, BATON_WEBHOOKS_0_URL",
    "BATON_RETENTION_DAYS, BATON_RETENTION_DETAIL"
  })
  void suggestsCorrectNameForMisspelledVariable(String misspelled, String expected) {
    assertThatThrownBy(() -> SettingsValidator.checkVariables(Set.of(misspelled)))
        .hasMessageContaining(misspelled)
        .hasMessageEndingWith(expected + "?");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "BATON_TASKS_FILE", "BATON_TASKSFILE", "BATON_API_KEYS_1", "BATON_KEYS_12_DOMAIN_ID",
            "BATON_WEBHOOKS_0_SECRET", "BATON_IDENTITY_CLAIMS_USER",
        "BATON_SERVICE_HOST", "BATON_SERVICE_PORT_HTTP", "BATON_PORT", "BATON_PORT_8080_TCP_ADDR",
            "BATON_IDENTITY_SERVICE_HOST", "BATON_WEBHOOKS_PORT",
        "BATON_HOME", "BATON_URL", "BATON_VERSION", "ZONES"
      })
  void acceptsKnownAndUnrelatedVariables(String variable) {
    Assertions.assertThatNoException()
        .isThrownBy(() -> SettingsValidator.checkVariables(Set.of(variable)));
  }
}
