package dev.baton.bootstrap.faults;

import dev.baton.bootstrap.support.Jar;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tests a JDBC URL that lists a primary and its standby, with no other setting. */
@Tag("slow")
class FailoverIT {

  @Test
  void writesFollowPrimaryAfterRestartAndSwitchover() throws IOException {
    try (PostgresServer primary = new PostgresServer();
        PostgresServer standby = primary.createStandby();
        FlakyWebhookReceiver receiver = new FlakyWebhookReceiver(1);
        Jar jar =
            Jar.start(
                primary.getDatabaseAt(primary.getPort(), standby.getPort()),
                receiver.buildArguments())) {
      PointGrants grants = new PointGrants(jar);
      grants.awaitAllAccepted();
      String initialLog = jar.readOutput();

      primary.stop();
      grants.assertRejectedAndLoggedOnce(initialLog, "PSQLException|EOFException|Connection|pipe");
      primary.start();
      grants.awaitAllAccepted();

      // A switchover: the old primary stays up, and keeps its connections.
      primary.alterSystem("default_transaction_read_only = on");
      standby.promote();
      grants.awaitAllAccepted();

      primary.stop();
      grants.awaitAllAccepted();
    }
  }

  /** The first host in the URL still accepts connections, but never responds. */
  @Test
  void failsOverFromHungPrimary() throws IOException {
    try (PostgresServer primary = new PostgresServer();
        PostgresServer standby = primary.createStandby();
        Jar jar = Jar.start(primary.getDatabaseAt(primary.getPort(), standby.getPort()))) {
      PointGrants grants = new PointGrants(jar);
      grants.awaitAllAccepted();

      primary.suspend();
      standby.promote();

      grants.awaitAllAccepted();
    }
  }
}
