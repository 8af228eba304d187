package dev.baton.domain.evaluator;

import dev.baton.domain.evidence.Evidence;
import java.time.LocalDate;

/**
 * An evaluator that listens to the user's check-ins, which are calls of {@code POST
 * /api/growth/tasks/{key}/check-ins}.
 */
public non-sealed interface CheckInEvaluator extends Evaluator {

  /**
   * {@return the evidence for a check-in}
   *
   * @param day the date of the check-in in the task's time zone
   */
  Evidence observe(LocalDate day);

  @Override
  default Trigger trigger() {
    return Trigger.CHECK_IN;
  }
}
