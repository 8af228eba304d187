package dev.baton.bootstrap;

import dev.baton.bootstrap.config.BatonProperties;
import dev.baton.bootstrap.config.TasksFileCheck;
import dev.baton.persistence.PersistenceConfiguration;
import dev.baton.web.WebAdapterConfiguration;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Import;
import reactor.netty.ReactorNetty;

/**
 * The application entry point, which combines the use cases with the web and persistence adapters.
 */
@SpringBootApplication(proxyBeanMethods = false)
@EnableConfigurationProperties(BatonProperties.class)
@Import({WebAdapterConfiguration.class, PersistenceConfiguration.class})
public class Baton {

  public static void main(String[] args) {
    if (Stream.of(args).anyMatch(TasksFileCheck::isCommand)) {
      System.exit(TasksFileCheck.run(args));
    }
    // Reactor's default is at least four event loops. On fewer cores, the others only cost
    // wake-ups.
    System.getProperties()
        .putIfAbsent(
            ReactorNetty.IO_WORKER_COUNT,
            Integer.toString(Runtime.getRuntime().availableProcessors()));
    try {
      SpringApplication.run(Baton.class, args);
    } catch (SpringApplication.AbandonedRunException expected) {
      // An initializer has completed a one-off command, such as baton.copy-from, instead of
      // starting the server.
    }
  }
}
