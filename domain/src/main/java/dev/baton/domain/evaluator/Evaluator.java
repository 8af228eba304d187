package dev.baton.domain.evaluator;

import dev.baton.domain.Invalid;
import dev.baton.domain.evidence.Evidence;
import java.time.LocalDate;
import java.util.Optional;

/**
 * Decides when a task is completed. An evaluator is an immutable value built from a task's
 * settings: it turns one kind of signal into evidence, and evidence into progress. Implement the
 * subtype for the signal that you need.
 *
 * <p>Baton calls each method from any thread and any number of times, so it must be deterministic
 * and fast, and have no side effects.
 */
public sealed interface Evaluator
    permits BeatEvaluator,
        CheckInEvaluator,
        EventEvaluator,
        CompletionEvaluator,
        CompositeEvaluator,
        ConfiguredEvaluator.Unusable {

  /** {@return the signal that this evaluator listens to} Each subtype implements this method. */
  Trigger trigger();

  /**
   * {@return the progress, which completes the task when it reaches its target} More evidence must
   * never give less progress, and empty evidence must not reach the target.
   *
   * @param evidence one user's merged evidence for one period of the task
   */
  Progress progress(Evidence evidence);

  /**
   * {@return the merged evidence} The operation must be commutative, associative and idempotent,
   * and must keep the {@link Evidence#TIME} track. The default is the union. Override it only to
   * keep evidence small.
   *
   * @param one the first operand, which may be empty
   * @param other the second operand, which may be empty
   */
  default Evidence merge(Evidence one, Evidence other) {
    return one.union(other);
  }

  /**
   * {@return the progress to display} It can differ from the progress that determines completion,
   * as for a streak that has ended.
   *
   * @param evidence one user's merged evidence for one period of the task
   * @param today the current date in the task's time zone
   */
  default Progress shown(Evidence evidence, LocalDate today) {
    return progress(evidence);
  }

  /**
   * {@return the ranges that the task's response lists as {@code parts}, if any} The console draws
   * them as a bar.
   *
   * @param evidence one user's merged evidence for one period of the task
   */
  default Optional<Parts> parts(Evidence evidence) {
    return Optional.empty();
  }

  /**
   * Validates a task that uses this evaluator, when it is defined or edited.
   *
   * @param limits the task's cadence, available time and number of cases
   * @throws Invalid if this evaluator cannot be used with {@code limits}, which rejects the
   *     definition
   */
  default void checkTask(Limits limits) {}
}
