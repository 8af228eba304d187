package broken.domain;

import java.sql.Connection;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Random;

/**
 * Violates the architecture rules on purpose: it depends on JDBC and a formatter, reads the system
 * clock, and generates random numbers.
 */
record ImpureDomainRule(Connection database, DateTimeFormatter format) {
  Instant computeDeadline() {
    return Instant.now().plusSeconds(new Random().nextInt());
  }
}
