package dev.baton.bootstrap.faults;

import static org.awaitility.Awaitility.await;

import dev.baton.bootstrap.support.Jar;
import dev.baton.domain.TestAssumptions;
import dev.baton.persistence.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** PgBouncer in transaction mode, with fewer server sessions than one node's connection pool. */
final class PgBouncer implements AutoCloseable {
  static final int POOL_SIZE = 4;

  private final Process process;
  private final TestDatabase database;

  PgBouncer(PostgresServer cluster) throws IOException {
    Path program = TestAssumptions.requireExecutable("pgbouncer");
    int port = Jar.findFreePort();
    Path authFile = cluster.writeFile("users", "\"postgres\" \"" + cluster.getPassword() + "\"");
    String settings =
        """
        [databases]
        postgres = host=127.0.0.1 port=%d
        [pgbouncer]
        listen_addr = 127.0.0.1
        listen_port = %d
        unix_socket_dir =
        auth_type = scram-sha-256
        auth_file = %s
        pool_mode = transaction
        default_pool_size = %d
        %s
        """
            .formatted(
                cluster.getPort(),
                port,
                authFile,
                POOL_SIZE,
                Shell.IS_ROOT ? "user = postgres" : "");
    process =
        Shell.startProcess(
            program.toString(), "--quiet", cluster.writeFile("pgbouncer.ini", settings).toString());
    database = cluster.getDatabaseAt(port);
    await()
        .atMost(Duration.ofMinutes(1))
        .ignoreExceptions()
        .untilAsserted(() -> database.connect().close());
  }

  TestDatabase getDatabase() {
    return database;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
