package dev.baton.domain.error;

import static java.util.stream.Collectors.joining;

import dev.baton.domain.evaluator.Trigger;
import java.time.Instant;
import java.util.List;

/**
 * Thrown when a business rule rejects a well-formed request. The message states the cause and, if
 * there is one, the remedy.
 */
public abstract sealed class BusinessRuleException extends RuntimeException {
  private BusinessRuleException(String message) {
    super(message, null, false, false);
  }

  /** The message omits the key, so that a token sent in its place by mistake is not echoed. */
  public static final class TaskNotFoundException extends BusinessRuleException {
    public TaskNotFoundException() {
      super("No task has that task_key. Check it against the list of tasks.");
    }
  }

  /** The task is disabled, is outside its window, or needs an evaluator that is not available. */
  public static final class TaskNotOpenException extends BusinessRuleException {
    public TaskNotOpenException(String task, String reason) {
      super("The task '" + task + "' " + reason);
    }
  }

  /** The task has prerequisites that are not completed. */
  public static final class TaskLockedException extends BusinessRuleException {
    public final transient List<String> lockedBy;

    public TaskLockedException(String task, List<String> lockedBy) {
      super(
          "The task '"
              + task
              + "' is locked. First complete: "
              + String.join(", ", lockedBy)
              + ".");
      this.lockedBy = lockedBy;
    }
  }

  /** All users together have completed the task as often as its budget allows in this period. */
  public static final class BudgetSpentException extends BusinessRuleException {
    public BudgetSpentException(String task) {
      super("The task '" + task + "' has reached its max_completions_total in this period.");
    }
  }

  public static final class CompletionNotFoundException extends BusinessRuleException {
    public CompletionNotFoundException() {
      super("The user has no such completion of that task in that period.");
    }
  }

  /** The task's evaluator does not accept this kind of signal. */
  public static final class WrongEvaluatorException extends BusinessRuleException {
    public final String task;
    public final transient Trigger expectedTrigger;

    public WrongEvaluatorException(String task, String evaluator, Trigger expectedTrigger) {
      super("The task '" + task + "' uses the " + evaluator + " evaluator.");
      this.task = task;
      this.expectedTrigger = expectedTrigger;
    }
  }

  public static final class TaskManagedByFileException extends BusinessRuleException {
    public TaskManagedByFileException(String task) {
      super("The task '" + task + "' comes from the tasks file. Edit it there and restart.");
    }
  }

  /** Other tasks depend on the task that a request would edit or delete. */
  public static final class TaskInUseException extends BusinessRuleException {
    public final transient List<String> dependants;

    private TaskInUseException(List<String> dependants, String message) {
      super(message);
      this.dependants = dependants;
    }

    public static TaskInUseException forEdit(List<String> dependants, String firstCause) {
      return new TaskInUseException(
          dependants,
          "The edit would make these tasks impossible to complete: %s. Edit or disable them first. %s"
              .formatted(String.join(", ", dependants), firstCause));
    }

    public static TaskInUseException forDeletion(List<String> dependants) {
      return new TaskInUseException(
          dependants,
          "These tasks name it in 'of' or 'requires': %s. Edit or delete them first."
              .formatted(String.join(", ", dependants)));
    }
  }

  /** The operator has named a key that several tenants use for their own tasks. */
  public static final class TaskKeyAmbiguousException extends BusinessRuleException {
    private static final int MAX_LISTED_TENANTS = 10;

    public TaskKeyAmbiguousException(List<String> tenantIds) {
      super(
          "%d domains have their own task with that task_key, including %s. Name one with domain_id."
              .formatted(
                  tenantIds.size(),
                  tenantIds.stream().limit(MAX_LISTED_TENANTS).collect(joining(", "))));
    }
  }

  /** The task is not in the state on which the request is conditional. */
  public static final class PreconditionFailedException extends BusinessRuleException {
    public PreconditionFailedException(String reason) {
      super(reason);
    }
  }

  public static final class CaseNotAllowedException extends BusinessRuleException {
    public CaseNotAllowedException(String task) {
      super("That case_id is not among the cases of the task '" + task + "'.");
    }
  }

  public static final class SessionInvalidException extends BusinessRuleException {
    public SessionInvalidException(String reason) {
      super(reason);
    }
  }

  public static final class SessionExpiredException extends BusinessRuleException {
    public SessionExpiredException(Instant at) {
      super(
          "The session expired at "
              + at
              + ". Start a new one: it resumes from the saved progress.");
    }
  }

  public static final class UserNotFoundException extends BusinessRuleException {
    public UserNotFoundException() {
      super("Nothing is kept for that iam_id in that domain_id.");
    }
  }

  public static final class InsufficientPointsException extends BusinessRuleException {
    public InsufficientPointsException(long balance, long requested) {
      super("The balance is " + balance + ", which does not cover " + requested + ".");
    }
  }

  public static final class IdempotencyKeyReusedException extends BusinessRuleException {
    public IdempotencyKeyReusedException() {
      super("That idempotency key was used with another amount or reason. Use a new key.");
    }
  }

  public static final class EntryNotFoundException extends BusinessRuleException {
    public EntryNotFoundException() {
      super("The user's ledger has no entry of that number.");
    }
  }

  public static final class EntryIsAReversalException extends BusinessRuleException {
    public EntryIsAReversalException() {
      super("That entry is a reversal, which stands. Make a new points adjustment instead.");
    }
  }

  public static final class BeforeHorizonException extends BusinessRuleException {
    public BeforeHorizonException(Instant retentionHorizon) {
      super(
          "Detail from before "
              + retentionHorizon
              + " has been pruned, so earlier signals cannot be counted.");
    }
  }

  /** The caller is authenticated, but not authorized for this operation. */
  public static final class ForbiddenException extends BusinessRuleException {
    public ForbiddenException(String reason) {
      super(reason);
    }
  }

  public static final class DeliveryNotFoundException extends BusinessRuleException {
    public DeliveryNotFoundException(String reason) {
      super(reason);
    }
  }
}
