package dev.baton.bootstrap.support;

import dev.baton.bootstrap.Baton;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.WebTestServer;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.http.client.ReactorResourceFactory;

/**
 * Runs the complete application in the test's JVM, on a free port and with a clock that the test
 * supplies.
 */
public record Node(ConfigurableApplicationContext context, ApiClient api) implements AutoCloseable {

  public static Node start(TestDatabase database, Clock clock, String... arguments) {
    return start(database, clock, context -> {}, arguments);
  }

  /** Starts a node. Each of {@code arguments} overrides the default argument of the same name. */
  public static Node start(
      TestDatabase database,
      Clock clock,
      Consumer<GenericApplicationContext> contextCustomizer,
      String... arguments) {
    List<String> defaultArguments =
        List.of(
            "--server.port=0", "--logging.level.root=warn", "--logging.level.org.flywaydb=error");
    ConfigurableApplicationContext running =
        new SpringApplicationBuilder(Baton.class)
            .initializers(
                (ApplicationContextInitializer<GenericApplicationContext>)
                    context -> {
                      context.registerBean(
                          "testClock", Clock.class, () -> clock, bean -> bean.setPrimary(true));
                      context.registerBean(
                          ReactorResourceFactory.class, WebTestServer::createIsolatedEventLoops);
                      contextCustomizer.accept(context);
                    })
            .run(
                mergeArguments(
                        defaultArguments,
                        ApiClient.ARGUMENTS,
                        database.arguments(),
                        List.of(arguments))
                    .toArray(String[]::new));
    return new Node(
        running,
        ApiClient.forPort(
            running.getEnvironment().getRequiredProperty("local.server.port", Integer.class)));
  }

  public <T> T getBean(Class<T> type) {
    return context.getBean(type);
  }

  @Override
  public void close() {
    context.close();
  }

  /**
   * Keeps the last {@code --name=value} for each name. A {@code --name} without a value removes
   * that argument.
   */
  @SafeVarargs
  static List<String> mergeArguments(List<String>... lists) {
    Map<String, String> byName = new LinkedHashMap<>();
    for (List<String> list : lists) {
      list.forEach(argument -> byName.put(argument.split("=", 2)[0], argument));
    }
    return byName.values().stream().filter(argument -> argument.contains("=")).toList();
  }
}
