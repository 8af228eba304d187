package dev.baton.domain.evaluator;

/**
 * A user's progress, in a unit that the evaluator chooses.
 *
 * @param current the amount that the user has reached
 * @param target the positive amount that completes the task
 * @param unit a plural noun, such as {@code slides}. Clients format the unit {@code ms} as a
 *     duration
 */
public record Progress(long current, long target, String unit) {
  /** {@return whether {@link #current()} is at least {@link #target()}} */
  public boolean reached() {
    return current >= target;
  }

  /**
   * {@return the progress to show for a completed task} It is at least the target, even if that was
   * raised after completion.
   */
  public Progress full() {
    return new Progress(Math.max(current, target), target, unit);
  }
}
