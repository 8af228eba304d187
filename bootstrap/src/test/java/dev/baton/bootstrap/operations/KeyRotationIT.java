package dev.baton.bootstrap.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.bootstrap.support.Node;
import dev.baton.domain.TestClock;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiResponse;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class KeyRotationIT {
  private static final String NEW_KEY = "the-new-signing-key-0123456789abcdef";

  private final TestClock clock = new TestClock();
  @AutoClose private final TestDatabase database = TestDatabase.createH2();

  @Test
  void sessionSurvivesRotationAndTokenOfRemovedKeyIsRejected() {
    ApiResponse first;
    try (Node node = Node.start(database, clock)) {
      first =
          node.api()
              .asUser("ada")
              .startSession(
                  node.api()
                      .defineTask(
                          "{'evaluator':'dwell','period':'ONCE','points':1,'need_seconds':30}"))
              .assertOk();
    }
    String generated =
        new JdbcTemplate(new DriverManagerDataSource(database.url()))
            .queryForObject("select secret from shared_secret", String.class);

    ApiResponse second;
    try (Node node =
        Node.start(database, clock, "--baton.signing.keys=" + NEW_KEY + "," + generated)) {
      clock.advance(5000);
      second = node.api().sendHeartbeat(first).assertOk();
    }
    try (Node node = Node.start(database, clock, "--baton.signing.keys=" + NEW_KEY)) {
      clock.advance(5000);
      assertThat(node.api().sendHeartbeat(second).assertOk().getLong("accumulated_ms"))
          .isEqualTo(10_000);
      node.api().sendHeartbeat(first).assertProblem(401, "session_invalid");
    }
  }
}
