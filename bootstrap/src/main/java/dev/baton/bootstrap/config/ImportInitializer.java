package dev.baton.bootstrap.config;

import dev.baton.persistence.database.PostgresImporter;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.jdbc.autoconfigure.DataSourceProperties;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * Runs the import if {@code baton.copy-from} is set, and then aborts startup before any bean can
 * write to the database.
 */
class ImportInitializer implements ApplicationContextInitializer<ConfigurableApplicationContext> {
  @Override
  public void initialize(ConfigurableApplicationContext context) {
    Binder binder = Binder.get(context.getEnvironment());
    String directory = binder.bind("baton.copy-from", String.class).orElse("");
    if (directory == null || directory.isBlank()) {
      return;
    }
    ZoneId defaultZone = binder.bind("baton.zone", ZoneId.class).orElseGet(() -> ZoneOffset.UTC);
    try {
      new PostgresImporter(
              binder.bindOrCreate("spring.datasource", DataSourceProperties.class), defaultZone)
          .importFrom(Path.of(directory));
    } catch (IOException | SQLException e) {
      throw new IllegalStateException("baton.copy-from has copied nothing", e);
    }
    throw new SpringApplication.AbandonedRunException();
  }
}
