package dev.baton.domain.evaluator;

import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.evidence.Totals;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * An evaluator that listens to heartbeats. The session credits the time itself. A token contains
 * only the totals of saved evidence, so progress is computed from totals. Declare its type with
 * {@link EvaluatorType#ofBeats}.
 *
 * <p>The evidence can have up to four tracks, with names of up to 16 bytes. For the time on each of
 * many slides or sections, implement {@link ItemTimeEvaluator}.
 */
public non-sealed interface BeatEvaluator extends Evaluator {

  /**
   * {@return the evidence for a credited interval, other than the time itself} An interval's length
   * depends on the client and the network, so do not require a minimum length.
   *
   * @param interval the time between two heartbeats, with the client's readings
   */
  Evidence observe(Interval interval);

  /**
   * {@return the progress, which completes the task when it reaches its target} Larger totals must
   * never give less progress.
   *
   * @param totals the credited time, and the size of each track that {@link #counted} returns
   */
  Progress progress(Totals totals);

  @Override
  default Progress progress(Evidence evidence) {
    return progress(counted(evidence).totals());
  }

  /**
   * {@return the evidence that progress is computed from} Override it to aggregate tracks, or to
   * drop the numbers that the current settings exclude, such as slide 9 after the slide count was
   * lowered to 8. Unlike {@link Setting#givingMeaning()}, this keeps the rest of each user's
   * progress. The default returns {@code saved}.
   *
   * @param saved the stored evidence, which may have been observed under earlier settings
   */
  default Evidence counted(Evidence saved) {
    return saved;
  }

  /**
   * {@return the names of the readings that the token keeps for the next heartbeat's {@link
   * Interval#before()}} The default is none.
   */
  default List<String> remembered() {
    return List.of();
  }

  /**
   * {@return the minimum time until the target, if known} The client is asked to send its next
   * heartbeat no later than that.
   *
   * @param totals the current totals, including unsaved evidence
   */
  default Optional<Duration> timeLeft(Totals totals) {
    return Optional.empty();
  }

  /**
   * {@return the maximum time that a user can earn in a period before the task is completed, if
   * there is a limit} Baton uses it to reject a composite whose target is unreachable.
   */
  default Optional<Duration> mostTime() {
    return Optional.empty();
  }

  /**
   * {@return the evidence for the time that a save adds to a case} This evidence is stored, but
   * never put in a token, so {@link #counted} must reduce it to at most four tracks.
   *
   * @param caseId the session's {@code case_id}
   * @param time the epoch milliseconds that no earlier save has credited
   */
  default Evidence observeSaved(String caseId, Spans time) {
    return Evidence.NONE;
  }

  /**
   * {@return the additional time on a case that would change the progress, if any} A heartbeat
   * saves when the session has that much unsaved time.
   *
   * @param caseId the session's {@code case_id}
   * @param saved the stored evidence, including the tracks of {@link #observeSaved}
   */
  default Optional<Duration> timeLeftOn(String caseId, Evidence saved) {
    return Optional.empty();
  }

  /**
   * {@return the totals to report for a completed task} A waiver can complete a task below its
   * target.
   *
   * @param totals the actual totals
   */
  default Totals whenDone(Totals totals) {
    return totals;
  }

  @Override
  default Trigger trigger() {
    return Trigger.BEAT;
  }
}
