package dev.baton.persistence;

import dev.baton.application.port.out.TransactionRunner;
import java.util.List;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;

/** A running persistence context, for tests that create their own tables. */
record PersistenceFixture(ConfigurableApplicationContext context) implements AutoCloseable {

  static PersistenceFixture startWithUrl(String url) {
    return startWithArguments(List.of("--spring.datasource.url=" + url));
  }

  static PersistenceFixture startWithArguments(List<String> arguments) {
    return new PersistenceFixture(
        new SpringApplicationBuilder(
                PersistenceConfiguration.class, JpaStorageContract.TestApplication.class)
            .web(WebApplicationType.NONE)
            .logStartupInfo(false)
            .properties(
                "logging.level.root=error",
                "logging.level.dev.baton=info",
                "logging.level.org.hibernate.orm.jdbc=off",
                "spring.main.banner-mode=off")
            .run(arguments.toArray(String[]::new)));
  }

  TransactionRunner getTransactionRunner() {
    return context.getBean(TransactionRunner.class);
  }

  JdbcTemplate getJdbcTemplate() {
    return context.getBean(JdbcTemplate.class);
  }

  void executeInTransaction(String... statements) {
    getTransactionRunner()
        .write(() -> {
          List.of(statements).forEach(getJdbcTemplate()::execute);
          return true;
        });
  }

  @Override
  public void close() {
    context.close();
  }
}
