package dev.baton.bootstrap.benchmark.peers;

import io.lettuce.core.RedisClient;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.reactive.RedisReactiveCommands;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import reactor.core.publisher.Mono;

/**
 * Stores the session in a Redis hash, with one round trip per heartbeat to a cached script on a
 * shared connection.
 */
final class RedisStore implements Peer.SessionStore {
  private static final String HEARTBEAT_SCRIPT =
      """
      local session = redis.call('hmget', KEYS[1], 'last', 'total', 'user', 'task')
      local gap = ARGV[1] - session[1]
      if gap > tonumber(ARGV[2]) then gap = 0 end
      redis.call('hset', KEYS[1], 'last', ARGV[1], 'total', session[2] + gap)
      redis.call('expire', KEYS[1], 1800)
      return {session[2] + gap, gap, session[3], session[4]}
      """;

  private final RedisReactiveCommands<String, String> redis;
  private final String scriptSha;

  RedisStore(String address) {
    redis = RedisClient.create(address).connect().reactive();
    scriptSha = redis.scriptLoad(HEARTBEAT_SCRIPT).block();
  }

  @Override
  public Mono<String> startSession(String user, String task, String caseId, long now) {
    String id = UUID.randomUUID().toString();
    return redis
        .hset(
            id, Map.of("user", user, "task", task, "case", caseId, "last", "" + now, "total", "0"))
        .thenReturn(id);
  }

  @Override
  public Mono<Peer.Credit> processHeartbeat(String id, long now) {
    return redis
        .<List<Object>>evalsha(
            scriptSha, ScriptOutputType.MULTI, new String[] {id}, "" + now, "" + Peer.MAX_GAP_MS)
        .next()
        .map(result ->
            new Peer.Credit(
                id,
                (String) result.get(2),
                (String) result.get(3),
                (Long) result.get(0),
                (Long) result.get(1)));
  }
}
