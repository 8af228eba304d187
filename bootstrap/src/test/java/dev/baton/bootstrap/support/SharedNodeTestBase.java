package dev.baton.bootstrap.support;

import dev.baton.domain.TestClock;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiClient;
import org.junit.jupiter.api.BeforeEach;

/** Base class for HTTP tests that share one node. Each test creates its own users and tasks. */
public abstract class SharedNodeTestBase {
  protected static final String ORIGIN = "https://learn.example.com";
  protected static final TestClock clock = new TestClock();
  protected static final Node node =
      Node.start(
          TestDatabase.createH2(),
          clock,
          "--baton.tasks-file=classpath:demo/tasks.yaml",
          "--baton.cors.origins=" + ORIGIN);

  protected final ApiClient anonymous = node.api();
  protected final ApiClient backend = anonymous.asBackend();
  protected final String userId = ApiClient.generateName("user");
  protected final ApiClient user = anonymous.asUser(userId);

  @BeforeEach
  void resetClock() {
    clock.set(TestClock.START);
  }
}
