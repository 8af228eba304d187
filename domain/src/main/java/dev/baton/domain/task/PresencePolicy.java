package dev.baton.domain.task;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Requires one presence check in each {@code interval} of credited time, to be answered within
 * {@code answerTimeout}.
 */
public record PresencePolicy(Duration interval, Duration answerTimeout) {
  public static final long MAX_SECONDS = 86_400;
  private static final long DEFAULT_ANSWER_TIMEOUT_SECONDS = 60;

  public static Optional<PresencePolicy> of(
      Optional<Long> intervalSeconds, Optional<Long> answerTimeoutSeconds) {
    return intervalSeconds.map(seconds ->
        new PresencePolicy(
            Duration.ofSeconds(seconds),
            Duration.ofSeconds(answerTimeoutSeconds.orElse(DEFAULT_ANSWER_TIMEOUT_SECONDS))));
  }

  /** Returns both values, keyed by their names in a completion's settings. */
  public Map<String, Object> toSettings() {
    return new TreeMap<>(
        Map.of(
            "check_every_seconds",
            interval.toSeconds(),
            "check_window_seconds",
            answerTimeout.toSeconds()));
  }
}
