package dev.baton.domain.account;

import dev.baton.domain.task.TaskKey;
import java.util.List;

/**
 * The result of dispatching an event to the tasks that listen to it.
 *
 * @param countedTaskCount how many tasks counted it in this call
 * @param skipped the other tasks, ordered by key
 */
public record EventResult(int countedTaskCount, List<SkippedTask> skipped) {

  static final EventResult NONE = new EventResult(0, List.of());

  public record SkippedTask(TaskKey task, SkipReason reason) {}

  /** Why a task did not count an event. */
  public enum SkipReason {
    DISABLED,
    NOT_OPEN,
    /**
     * The event is kept, and counts if the prerequisites turn out to have been earned before it.
     */
    LOCKED,
    CANNOT_RUN,
    BUDGET_SPENT,
    /** The event occurred before the user's current attempt started. */
    BEFORE_ATTEMPT,
    EVALUATOR_FAILED,
    /** The evaluator returned no evidence, for example because a reading is below its minimum. */
    NO_EVIDENCE,
    ALREADY_COUNTED
  }
}
