package dev.baton.application.fake;

import dev.baton.application.port.out.SessionTokenCodec;
import dev.baton.domain.session.Session;
import java.util.ArrayList;
import java.util.List;

/** A codec whose token is the session's index in a list. */
public final class FakeSessionTokenCodec implements SessionTokenCodec {
  private final List<Session> sessions = new ArrayList<>();

  @Override
  public synchronized String encode(Session session) {
    sessions.add(session);
    return Integer.toString(sessions.size() - 1);
  }

  @Override
  public long derivePresenceSeed(long accountId) {
    return accountId;
  }

  @Override
  public synchronized Session decode(String token) {
    return sessions.get(Integer.parseInt(token));
  }
}
