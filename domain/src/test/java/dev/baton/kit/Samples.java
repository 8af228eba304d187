package dev.baton.kit;

import dev.baton.domain.evaluator.Evaluator;
import dev.baton.domain.evidence.Evidence;
import java.util.List;

/** The sample signals of one check, which can be replayed to evaluators with other settings. */
interface Samples {
  /** Returns the evidence of each sample. */
  List<Evidence> observeAll(Evaluator evaluator);

  /**
   * Returns the evidence of variants of the samples that differ in their content but not in their
   * time or id. They show whether the evidence records what a setting tests.
   *
   * @param settingValue an edited setting's value, which the variants include in their content
   */
  default List<Evidence> observeVariants(Evaluator evaluator, Object settingValue) {
    return observeAll(evaluator);
  }
}
