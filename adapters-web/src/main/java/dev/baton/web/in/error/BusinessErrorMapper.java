package dev.baton.web.in.error;

import static dev.baton.web.in.error.ProblemDetails.addProperty;
import static dev.baton.web.in.error.ProblemDetails.appendAdvice;
import static java.util.Objects.requireNonNull;

import dev.baton.domain.error.BusinessRuleException;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;

/**
 * Maps each business rule exception to an HTTP status and error code. API clients depend on both.
 */
final class BusinessErrorMapper {
  private BusinessErrorMapper() {}

  static ProblemDetail toProblem(BusinessRuleException violation) {
    return switch (violation) {
      case BusinessRuleException.SessionInvalidException _ ->
          createProblem(violation, 401, "session_invalid");
      case BusinessRuleException.ForbiddenException _ -> createProblem(violation, 403, "forbidden");
      case BusinessRuleException.EntryNotFoundException _ ->
          createProblem(violation, 404, "entry_not_found");
      case BusinessRuleException.TaskNotFoundException _ ->
          createProblem(violation, 404, "task_not_found");
      case BusinessRuleException.UserNotFoundException _ ->
          createProblem(violation, 404, "user_not_found");
      case BusinessRuleException.DeliveryNotFoundException _ ->
          createProblem(violation, 404, "delivery_not_found");
      case BusinessRuleException.CompletionNotFoundException _ ->
          createProblem(violation, 404, "completion_not_found");
      case BusinessRuleException.BudgetSpentException _ ->
          createProblem(violation, 409, "budget_spent");
      case BusinessRuleException.TaskNotOpenException _ ->
          createProblem(violation, 409, "task_not_open");
      case BusinessRuleException.TaskLockedException locked ->
          addProperty(createProblem(violation, 409, "task_locked"), "locked_by", locked.lockedBy);
      case BusinessRuleException.WrongEvaluatorException wrongEvaluator ->
          appendAdvice(
              createProblem(violation, 409, "wrong_evaluator"),
              describeExpectedRequest(wrongEvaluator));
      case BusinessRuleException.TaskManagedByFileException _ ->
          createProblem(violation, 409, "task_managed_by_file");
      case BusinessRuleException.TaskInUseException inUse ->
          addProperty(createProblem(violation, 409, "task_in_use"), "dependants", inUse.dependants);
      case BusinessRuleException.TaskKeyAmbiguousException _ ->
          createProblem(violation, 409, "task_key_ambiguous");
      case BusinessRuleException.PreconditionFailedException _ ->
          createProblem(violation, 412, "precondition_failed");
      case BusinessRuleException.InsufficientPointsException _ ->
          createProblem(violation, 409, "insufficient_points");
      case BusinessRuleException.EntryIsAReversalException _ ->
          createProblem(violation, 409, "entry_is_a_reversal");
      case BusinessRuleException.SessionExpiredException _ ->
          createProblem(violation, 410, "session_expired");
      case BusinessRuleException.BeforeHorizonException _ ->
          createProblem(violation, 422, "before_horizon");
      case BusinessRuleException.CaseNotAllowedException _ ->
          createProblem(violation, 422, "case_not_allowed");
      case BusinessRuleException.IdempotencyKeyReusedException _ ->
          createProblem(violation, 422, "idempotency_key_reused");
    };
  }

  private static ProblemDetail createProblem(
      BusinessRuleException violation, int status, String code) {
    return ProblemDetails.create(
        HttpStatus.valueOf(status), code, requireNonNull(violation.getMessage()));
  }

  private static String describeExpectedRequest(
      BusinessRuleException.WrongEvaluatorException wrongEvaluator) {
    String subject = wrongEvaluator.expectedTrigger.subject();
    return switch (wrongEvaluator.expectedTrigger.kind()) {
      case BEAT ->
          "Start a session with POST /api/growth/tasks/" + wrongEvaluator.task + "/sessions.";
      case CHECK_IN ->
          "Check in with POST /api/growth/tasks/" + wrongEvaluator.task + "/check-ins.";
      case EVENT -> "Have the backend report '" + subject + "' with POST /api/admin/events.";
      case COMPLETION -> "Complete the task '" + subject + "', which it follows.";
      case MEMBERS -> "Work on the tasks that its 'of' names.";
      case UNKNOWN -> "No request advances this task.";
    };
  }
}
