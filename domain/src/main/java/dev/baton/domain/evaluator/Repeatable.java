package dev.baton.domain.evaluator;

/**
 * Implemented by an {@link EventEvaluator} or a {@link CompletionEvaluator} whose task can be
 * completed several times in one period. Each completion uses up the earliest observations that
 * reach the target, and the rest count for the next attempt.
 */
public interface Repeatable {
  /**
   * The setting that limits one user's completions in a period. If it is left out, the limit is 1.
   */
  Setting<Long> MAX_COMPLETIONS =
      Setting.whole(
              "max_completions_per_user",
              "How often a user can complete it in a period, if more than once",
              1,
              1000)
          .optional();

  /**
   * {@return how often one user can complete the task in a period} Read it with {@link
   * #getMaxCompletions}.
   */
  int maxCompletions();

  /**
   * {@return the value of {@link #MAX_COMPLETIONS}, or 1 if it was omitted}
   *
   * @param settings the settings of a type that lists {@link #MAX_COMPLETIONS}
   */
  static int getMaxCompletions(Settings settings) {
    return settings.find(MAX_COMPLETIONS).orElse(1L).intValue();
  }
}
