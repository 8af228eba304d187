package dev.baton.domain;

/**
 * Thrown when an input value is not valid for its field. The API responds with status 400 and this
 * exception's message. An evaluator throws it from its factory, {@code checkTask} or {@code
 * checkMembers} to reject a task definition.
 */
public final class Invalid extends RuntimeException {
  /** The name of the invalid field. */
  private final String field;

  /** The part of the message that follows the field's name. */
  private final String problem;

  /**
   * Creates a validation error whose message is {@code field} followed by {@code problem}.
   *
   * @param field the name of the field or setting, such as {@code need_count}
   * @param problem the rest of the sentence, such as {@code "must not exceed slide_count."}
   */
  public Invalid(String field, String problem) {
    this(field, "", problem);
  }

  private Invalid(String field, String location, String problem) {
    // This is an expected validation result, so the cost of a stack trace is avoided.
    super(location + field + " " + problem, null, false, false);
    this.field = field;
    this.problem = problem;
  }

  /** {@return the name of the invalid field} */
  public String field() {
    return field;
  }

  /**
   * {@return a copy whose message is prefixed with {@code location}}
   *
   * @param location the position of the field in a larger input
   */
  public Invalid within(String location) {
    return new Invalid(field, location + ": ", problem);
  }

  /**
   * {@return a copy with {@code note} appended to its message}
   *
   * @param note one or more sentences
   */
  public Invalid withNote(String note) {
    return new Invalid(field, problem + " " + note);
  }
}
