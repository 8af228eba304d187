package dev.baton.domain.evaluator;

/**
 * The signal that a task listens to. Tasks are indexed by trigger, so dispatching a signal does not
 * scan the catalog. Each subtype of {@link Evaluator} supplies its own, so a plugin does not create
 * one.
 *
 * @param kind the kind of signal
 * @param subject the name of the event or the key of the followed task, or else the empty string
 */
public record Trigger(Kind kind, String subject) {
  /** The trigger of a {@link BeatEvaluator}. */
  public static final Trigger BEAT = new Trigger(Kind.BEAT, "");

  /** The trigger of a {@link CheckInEvaluator}. */
  public static final Trigger CHECK_IN = new Trigger(Kind.CHECK_IN, "");

  /** The trigger of a task whose evaluator is missing and whose trigger was not stored. */
  public static final Trigger UNKNOWN = new Trigger(Kind.UNKNOWN, "");

  /** The kinds of signal. The names are stored. */
  public enum Kind {
    /** A heartbeat. */
    BEAT,
    /** A check-in. */
    CHECK_IN,
    /** An event from the backend. */
    EVENT,
    /** A completion of a daily task. */
    COMPLETION,
    /** A change in the progress of a member task. */
    MEMBERS,
    /** The signal of an evaluator that is not installed. */
    UNKNOWN
  }

  /**
   * {@return the trigger of an {@link EventEvaluator}}
   *
   * @param name the name of the event
   */
  public static Trigger event(String name) {
    return new Trigger(Kind.EVENT, name);
  }

  /**
   * {@return the trigger of a {@link CompletionEvaluator}}
   *
   * @param taskKey the key of the followed task
   */
  public static Trigger completionOf(String taskKey) {
    return new Trigger(Kind.COMPLETION, taskKey);
  }
}
