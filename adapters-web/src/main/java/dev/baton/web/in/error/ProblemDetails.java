package dev.baton.web.in.error;

import static java.util.Objects.requireNonNull;

import dev.baton.application.model.StorageUnavailableException;
import dev.baton.domain.Invalid;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.task.InvalidTasksException;
import dev.baton.domain.task.TaskError;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.ErrorResponse;
import org.springframework.web.server.MethodNotAllowedException;

/**
 * Creates the {@link ProblemDetail} for each kind of failure. Clients branch on its property {@code
 * code}; {@code detail} is human-readable.
 */
public final class ProblemDetails {
  static final String CODE = "code";
  static final String ALLOW = "allow";
  private static final String REQUEST_ID = "request_id";
  private static final Logger log = LoggerFactory.getLogger(ProblemDetails.class);

  private ProblemDetails() {}

  /** Creates a problem with a new request id. A request that succeeds never needs an id. */
  public static ProblemDetail create(HttpStatus status, String code, String detail) {
    ProblemDetail problem = ProblemDetail.forStatusAndDetail(status, detail);
    problem.setProperty(CODE, code);
    problem.setProperty(
        REQUEST_ID, HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong()));
    return problem;
  }

  /**
   * Maps {@code failure} to a problem. An unrecognized exception is a bug, so it is logged and
   * mapped to status 500.
   */
  public static ProblemDetail forException(Throwable failure) {
    String message = String.valueOf(failure.getMessage());
    return switch (failure) {
      case CompletionException _ when failure.getCause() != null ->
          forException(failure.getCause());
      case Invalid invalid ->
          addProperty(
              create(HttpStatus.BAD_REQUEST, "invalid_request", message), "field", invalid.field());
      case InvalidTasksException invalid -> forTaskErrors(invalid.errors);
      case BusinessRuleException violation -> BusinessErrorMapper.toProblem(violation);
      case UnauthenticatedException _ ->
          create(HttpStatus.UNAUTHORIZED, "unauthenticated", message);
      case IdentityUnavailableException _ ->
          create(HttpStatus.SERVICE_UNAVAILABLE, "identity_unavailable", message);
      case RateLimitExceededException _ ->
          create(HttpStatus.TOO_MANY_REQUESTS, "rate_limited", message);
      case StorageUnavailableException _ ->
          create(HttpStatus.SERVICE_UNAVAILABLE, "storage_unavailable", message);
      case TimeoutException _ -> forException(new StorageUnavailableException());
      case MethodNotAllowedException notAllowed ->
          addProperty(
              forStatus(HttpStatus.METHOD_NOT_ALLOWED),
              ALLOW,
              notAllowed.getSupportedMethods().stream().map(Object::toString).sorted().toList());
      case ErrorResponse response when response.getStatusCode().is4xxClientError() ->
          forStatus(HttpStatus.valueOf(response.getStatusCode().value()));
      default -> logInternalError(failure);
    };
  }

  /** Logs {@code failure} if it is a bug. Use it when no problem can be sent any more. */
  public static void logIfUnexpected(Throwable failure) {
    forException(failure);
  }

  /**
   * Returns the problem for a request that was rejected with {@code status} before it reached a
   * route.
   */
  public static ProblemDetail forStatus(HttpStatus status) {
    return switch (status) {
      case NOT_FOUND ->
          create(status, "route_not_found", "No route has that path. /openapi.yaml lists them.");
      case METHOD_NOT_ALLOWED ->
          create(
              status,
              "method_not_allowed",
              "That route takes another method. /openapi.yaml lists them.");
      case NOT_ACCEPTABLE ->
          create(status, "invalid_request", "Accept must allow application/json.");
      default ->
          create(
              status,
              "invalid_request",
              "The request's path, query or headers are malformed. Be sure to percent-encode ids,"
                  + " as UTF-8.");
    };
  }

  public static String getCode(ProblemDetail problem) {
    return String.valueOf(getProperties(problem).get(CODE));
  }

  /** Appends {@code advice} to the detail of {@code problem}, and returns {@code problem}. */
  public static ProblemDetail appendAdvice(ProblemDetail problem, String advice) {
    problem.setDetail(problem.getDetail() + " " + advice);
    return problem;
  }

  static Map<String, @Nullable Object> getProperties(ProblemDetail problem) {
    return requireNonNull(problem.getProperties());
  }

  static ProblemDetail addProperty(ProblemDetail problem, String name, Object value) {
    problem.setProperty(name, value);
    return problem;
  }

  private static ProblemDetail forTaskErrors(List<TaskError> errors) {
    String detail =
        "No task was changed. Errors: %d, of which the first is: %s"
            .formatted(errors.size(), errors.getFirst().toException().getMessage());
    return addProperty(
        create(HttpStatus.BAD_REQUEST, "invalid_tasks", detail),
        "errors",
        errors.stream().map(ProblemDetails::describeTaskError).toList());
  }

  /**
   * Returns the task's position and key, with the members of the problem that the error alone would
   * cause.
   */
  private static Map<String, @Nullable Object> describeTaskError(TaskError error) {
    ProblemDetail problem = forException(error.cause());
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    error.index().ifPresent(index -> members.put("index", index));
    error.key().ifPresent(key -> members.put("task_key", key.value()));
    members.putAll(getProperties(problem));
    members.remove(REQUEST_ID);
    members.put("detail", problem.getDetail());
    return members;
  }

  /** The id is in the message for the plain log format, and is also a field in the JSON formats. */
  private static ProblemDetail logInternalError(Throwable failure) {
    ProblemDetail problem =
        create(
            HttpStatus.INTERNAL_SERVER_ERROR,
            "internal_error",
            "Baton failed. Its log has the cause under this request_id.");
    Object requestId = getProperties(problem).get(REQUEST_ID);
    log.atError()
        .setCause(failure)
        .addKeyValue(REQUEST_ID, requestId)
        .log("A request failed: {}={}", REQUEST_ID, requestId);
    return problem;
  }
}
