package dev.baton.persistence.database;

import java.sql.Connection;
import java.sql.SQLException;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.jdbc.JdbcConnectionFactory;
import org.flywaydb.core.internal.jdbc.StatementInterceptor;
import org.flywaydb.database.postgresql.PostgreSQLConnection;
import org.flywaydb.database.postgresql.PostgreSQLDatabase;
import org.flywaydb.database.postgresql.PostgreSQLDatabaseType;

/**
 * Flyway's PostgreSQL support without the session-level role and search path. Behind a connection
 * pooler, Flyway would set them in one session and restore them in another. Flyway loads this class
 * through {@code ServiceLoader}.
 */
public final class PoolerSafeFlywayPlugin extends PostgreSQLDatabaseType {

  @Override
  public int getPriority() {
    return super.getPriority() + 1;
  }

  @Override
  public PostgreSQLDatabase createDatabase(
      Configuration configuration,
      JdbcConnectionFactory connectionFactory,
      StatementInterceptor interceptor) {
    return new PostgreSQLDatabase(configuration, connectionFactory, interceptor) {
      @Override
      protected PostgreSQLConnection doGetConnection(Connection connection) {
        return new PostgreSQLConnection(this, connection) {
          @Override
          protected void doRestoreOriginalState() {}

          @Override
          public void doChangeCurrentSchemaOrSearchPathTo(String path) throws SQLException {
            jdbcTemplate.execute("select set_config('search_path', ?, true)", path);
          }
        };
      }
    };
  }
}
