package dev.baton.application.port.out;

import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.session.Session;

/** Encodes a session as a token that only Baton can issue, and decodes it. It never blocks. */
public interface SessionTokenCodec {
  String encode(Session session);

  /**
   * Returns the session in {@code token}, even if it has expired. Throws {@link
   * BusinessRuleException.SessionInvalidException} if the token is not valid.
   */
  Session decode(String token);

  /**
   * Returns the secret seed of an account's presence check schedule. It is the same on every node.
   */
  long derivePresenceSeed(long accountId);
}
