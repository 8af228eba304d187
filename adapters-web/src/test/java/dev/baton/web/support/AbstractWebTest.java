package dev.baton.web.support;

import dev.baton.application.fake.InMemoryDatabase;
import dev.baton.domain.TestClock;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;

/** Base class for HTTP tests that share one server. Each test uses its own users and tasks. */
public abstract class AbstractWebTest {
  protected static final String ORIGIN = WebTestServer.ORIGIN;
  protected static final TestClock clock = new TestClock();
  protected static final WebTestServer server = WebTestServer.start(clock, Duration.ofSeconds(75));
  protected static final InMemoryDatabase memory = server.getBean(InMemoryDatabase.class);
  protected static final WebTestServer.ReplaceableExecutor storageExecutor =
      server.getBean(WebTestServer.ReplaceableExecutor.class);

  protected final ApiClient anonymous = server.api();
  protected final ApiClient backend = anonymous.asBackend();
  protected final String iamId = ApiClient.generateName("user");
  protected final ApiClient user = anonymous.asUser(iamId);

  @BeforeEach
  void resetSharedState() {
    clock.set(TestClock.START);
    memory.unavailable = false;
    storageExecutor.delegate = WebTestServer.ReplaceableExecutor.DEFAULT_DELEGATE;
  }
}
