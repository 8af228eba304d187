package dev.baton.domain.evaluator;

import dev.baton.domain.evidence.Evidence;
import java.time.LocalDate;

/**
 * An evaluator that listens to the completions of a daily task. Its type must list the setting
 * {@link #OF}.
 */
public non-sealed interface CompletionEvaluator extends Evaluator {
  /** The setting that names the task to follow. */
  Setting<String> OF = Setting.text("of", "The key of the daily task to follow").givingMeaning();

  /** {@return the key of the daily task, which is the value of {@link #OF}} */
  String followedTask();

  /**
   * {@return the evidence for a completion of the followed task}
   *
   * @param day the date of the completion in the task's time zone
   * @param dayBefore the user's previous local date, which is more than one day earlier if an
   *     eastward zone change skipped a date
   */
  Evidence observe(LocalDate day, LocalDate dayBefore);

  @Override
  default Trigger trigger() {
    return Trigger.completionOf(followedTask());
  }
}
