package dev.baton.kit;

/** The invariants that the kit verifies, each with the change that fixes a violation. */
enum Invariant {
  MATCHING_SIGNAL(
      "the kit's check method matches the signal that the evaluator listens to",
      "Call %s instead."),
  DETERMINISTIC_OBSERVE(
      "a signal that is sent again gives the same evidence",
      "Compute observe() from its argument and the settings only, with no counter, clock or random"
          + " number."),
  INCOMPLETE_WHEN_EMPTY(
      "empty evidence does not complete the task",
      "Make progress() return a current value below its target for empty evidence."),
  COMMUTATIVE_MERGE("merge is commutative", Invariant.MERGE_FIX),
  IDEMPOTENT_MERGE(
      "merge is idempotent",
      Invariant.MERGE_FIX + " To sum amounts, observe Spans.named(event.id(), amount)."),
  ASSOCIATIVE_MERGE("merge is associative", Invariant.MERGE_FIX),
  MERGE_KEEPS_TIME(
      "merge keeps all credited time",
      "Start merge() from one.union(other), and replace only your own tracks with with()."),
  MONOTONIC_PROGRESS(
      "more evidence never gives less progress",
      "Compute progress() from values that only grow, such as total(). Override shown() to display"
          + " a value that can decrease."),
  SAMPLES_COMPLETE_TASK(
      "the sample signals complete the task: they reach only %s",
      "Pass more samples or a lower target. If they should suffice, check that observe() uses the"
          + " samples' reading names, and that remembered() lists each one read from before()."),
  BOUNDED_EVIDENCE(
      "evidence stays within %d spans",
      "Override merge() to keep only what the target needs, with Spans.first() or Spans.lowest()."),
  ENCODABLE_TRACK_NAMES(
      "each track name can be encoded as UTF-8 for storage", "Use constants as track names."),
  HEARTBEAT_RATE_INDEPENDENCE(
      "more frequent heartbeats never give less progress: the same readings give %s with a"
          + " heartbeat every %d ms, but %s with one every %d ms",
      "Do not require a minimum interval.length(). To require a time on each slide or section,"
          + " implement ItemTimeEvaluator."),
  BOUNDED_TOKEN_TRACKS(
      "a token stays within its size limit of %d tracks with names of up to %d bytes: the tracks"
          + " are %s",
      "Use a few short track names, and identify items by number within a track. To keep a time"
          + " for each item, implement ItemTimeEvaluator."),
  BOUNDED_TOKEN_SPANS(
      "a token stays within its size limit of %d spans",
      "Return only a few spans from each call of observe()."),
  TOKEN_IS_LOWER_BOUND(
      "a token reports no more progress than a save would compute",
      "Make observe() omit the numbers that counted() or merge() drops."),
  TOKEN_DETECTS_TARGET(
      "a token detects that the target is reached",
      "Compute progress(Totals) from the tracks that observe() returns, not from one that only"
          + " counted() derives. To count items that each need a time, implement"
          + " ItemTimeEvaluator."),
  FACTORY_THROWS_ONLY_INVALID(
      "the factory rejects a value with Invalid: with %s at %s, it threw %s",
      "Catch that exception in the factory, and throw new Invalid(setting, problem)."),
  SETTING_DEFINES_EVIDENCE(
      Invariant.EDIT_DESCRIPTION,
      "The evidence does not show which of its numbers are still valid, so declare the setting"
          + " with givingMeaning(). An edit then resets incomplete progress. If keeping the old"
          + " evidence is harmless, call tolerating() with the setting's name instead."),
  SETTING_FILTERS_TRACKS(
      Invariant.EDIT_DESCRIPTION,
      "The setting only limits which numbers count, so override counted() to drop the others, for"
          + " example with Spans.intersection(). Users then keep the rest of their progress."),
  SETTING_FILTERS_PROGRESS(
      Invariant.EDIT_DESCRIPTION,
      "The setting only limits which numbers count, so apply it in progress() instead of"
          + " observe(), for example with Spans.intersection(). Users then keep the rest of their"
          + " progress.");

  private static final String MERGE_FIX =
      "Remove the override of merge(), or make it depend only on one.union(other).";
  private static final String EDIT_DESCRIPTION =
      "old evidence stays valid after an edit: with %s at %s, evidence that the new settings would"
          + " not observe still counts";

  private final String description;
  private final String fix;

  Invariant(String description, String fix) {
    this.description = description;
    this.fix = fix;
  }

  /** Throws the violation for {@code arguments} unless {@code condition} is true. */
  void require(boolean condition, Object... arguments) {
    if (!condition) {
      throw createViolation(arguments);
    }
  }

  /** Formats the description, and then the fix, with {@code arguments}. */
  AssertionError createViolation(Object... arguments) {
    String format = "The evaluator violates the invariant that " + description + ". Fix: " + fix;
    return new AssertionError(format.formatted(arguments));
  }
}
