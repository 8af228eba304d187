package dev.baton.bootstrap.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.bootstrap.support.Node;
import dev.baton.domain.TestClock;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Runs one node and one browser for a test class, both on the same {@link TestClock}. It resets the
 * clock before each test, and fails a test during which the browser logged a script error.
 */
final class ConsoleExtension
    implements BeforeAllCallback, BeforeEachCallback, AfterEachCallback, AfterAllCallback {
  /** An {@code admin} key that is bound to the tenant {@code acme}. */
  static final String TENANT_KEY = "the-key-of-acmes-administrator-0123";

  /** A {@code read} key for all tenants. */
  static final String READ_KEY = "the-key-of-an-auditor-0123456789012";

  /** A 60 s task for 5 points. The format arguments are its period and additional fields. */
  static final String LESSON =
      "{'evaluator':'dwell','period':'%s','points':5,'need_seconds':60,'max_gap_ms':600000%s}";

  private static final List<String> KEY_ARGUMENTS =
      List.of(
          "--baton.keys[0].name=acme-admin",
          "--baton.keys[0].secret=" + TENANT_KEY,
          "--baton.keys[0].scope=admin",
          "--baton.keys[0].domain-id=acme",
          "--baton.keys[1].name=auditor",
          "--baton.keys[1].secret=" + READ_KEY,
          "--baton.keys[1].scope=read");

  private final TestClock clock = new TestClock();
  private final String[] nodeArguments;
  private TestDatabase database;
  private Node node;
  private ConsolePage page;

  ConsoleExtension(String... additionalArguments) {
    nodeArguments =
        Stream.concat(KEY_ARGUMENTS.stream(), Stream.of(additionalArguments))
            .toArray(String[]::new);
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    database = TestDatabase.createH2();
    node = Node.start(database, clock, nodeArguments);
    page = ConsolePage.of(node.api(), clock);
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    clock.set(TestClock.START);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    page.setTimeZone("UTC");
    assertThat(page.getBrowserErrors()).isEmpty();
  }

  @Override
  public void afterAll(ExtensionContext context) throws Exception {
    for (AutoCloseable resource : new AutoCloseable[] {page, node, database}) {
      if (resource != null) {
        resource.close();
      }
    }
  }

  TestClock getClock() {
    return clock;
  }

  Node getNode() {
    return node;
  }

  ConsolePage getPage() {
    return page;
  }

  ApiClient createBackendClient() {
    return node.api().asBackend();
  }

  ApiClient createUserClient(String userId) {
    return node.api().asUser(userId);
  }

  ApiClient createUserClient(String userId, String tenantId) {
    Map<String, Object> claims = ApiClient.createClaims(userId);
    claims.put("domain_id", tenantId);
    return node.api().withBearerToken(ApiClient.signJwt(claims));
  }

  /** Defines a {@code ONCE} {@link #LESSON}, and returns its key. */
  String defineLesson(String additionalFields) {
    return node.api().defineTask(LESSON.formatted("ONCE", additionalFields));
  }

  /** Defines a {@code ONCE} task for 9 points that needs all {@code members}. */
  String defineCourse(String... members) {
    return node.api()
        .defineTask(
            "{'evaluator':'all','period':'ONCE','points':9,'of':['%s']}"
                .formatted(String.join("','", members)));
  }

  /** Runs a session of {@code user} on {@code task} for {@code seconds}, and saves it. */
  void saveTime(ApiClient user, String task, int seconds) {
    ApiResponse session = user.startSession(task).assertOk();
    clock.advance(Duration.ofSeconds(seconds));
    user.sendHeartbeat(session, "save", true).assertOk();
  }
}
