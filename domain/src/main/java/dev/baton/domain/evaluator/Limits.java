package dev.baton.domain.evaluator;

import dev.baton.domain.Invalid;
import dev.baton.domain.time.Cadence;
import java.time.Duration;

/**
 * The properties of a task that {@link Evaluator#checkTask} validates.
 *
 * @param cadence the task's {@code period}
 * @param longest the maximum time available in one period, within the task's window
 * @param caseCount the number of listed {@code cases}, or zero if the task accepts any case
 */
public record Limits(Cadence cadence, Duration longest, int caseCount) {
  /**
   * Requires that one period can contain {@code requiredTime}.
   *
   * @param requiredTime the minimum time in which the task can be completed
   * @param setting the setting that the error message names
   * @throws Invalid if {@code requiredTime} exceeds {@link #longest()}
   */
  public void requireRoomFor(Duration requiredTime, Setting<?> setting) {
    if (requiredTime.compareTo(longest) > 0) {
      throw new Invalid(
          setting.name(),
          "requires more time than is available: this task's period and window allow %s seconds."
              .formatted(longest.toSeconds()));
    }
  }
}
