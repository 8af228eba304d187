package dev.baton.bootstrap.api;

import dev.baton.bootstrap.support.Jar;
import dev.baton.persistence.TestDatabase;
import java.util.stream.Stream;

/** Starts the packaged jar as the README does, with the demo profile and its credentials. */
final class DemoJar {
  private DemoJar() {}

  static Jar start(TestDatabase database, String... extraArguments) {
    return Jar.start(
        database,
        Stream.concat(
                Stream.of(
                    "--spring.profiles.active=demo", "--baton.identity.secret", "--baton.api-keys"),
                Stream.of(extraArguments))
            .toArray(String[]::new));
  }
}
