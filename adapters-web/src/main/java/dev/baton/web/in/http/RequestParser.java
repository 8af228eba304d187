package dev.baton.web.in.http;

import static java.util.Objects.requireNonNullElse;

import dev.baton.application.security.ApiKey;
import dev.baton.application.security.Caller;
import dev.baton.application.security.UserRef;
import dev.baton.domain.Invalid;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.task.TaskKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/**
 * Reads the caller, the body, the query and the common path variables of a request, for all
 * handlers.
 */
public final class RequestParser {
  /** The exchange attribute that holds the authenticated {@link Caller}. */
  public static final String CALLER_ATTRIBUTE = Caller.class.getName();

  /** The path segment that indicates that the id is in the query. */
  private static final String ID_PLACEHOLDER = "-";

  private static final String BODY_ATTRIBUTE = RequestParser.class.getName() + ".body";

  private RequestParser() {}

  /**
   * Returns the authenticated caller. An API key must have the scope that {@code callerType}
   * represents.
   */
  public static <C extends Caller> C getCaller(ServerRequest request, Class<C> callerType) {
    Caller caller = request.exchange().getRequiredAttribute(CALLER_ATTRIBUTE);
    return callerType.cast(
        switch (caller) {
          case Caller.User user -> user;
          case ApiKey key -> key.requireScope(callerType.asSubclass(ApiKey.class));
        });
  }

  /** Buffers the request body in an exchange attribute for {@link #readBody}. */
  public static Mono<?> bufferBody(ServerWebExchange exchange) {
    return DataBufferUtils.join(exchange.getRequest().getBody())
        .map(buffer -> {
          byte[] body = new byte[buffer.readableByteCount()];
          DataBufferUtils.release(buffer.read(body));
          return body;
        })
        .defaultIfEmpty(new byte[0])
        .doOnNext(body -> exchange.getAttributes().put(BODY_ATTRIBUTE, body));
  }

  public static Fields readBody(ServerRequest request) {
    return Json.parseFields(request.exchange().getRequiredAttribute(BODY_ATTRIBUTE));
  }

  /**
   * Parses the body of a deletion, which has at most a {@code reason}. An ignored {@code domain_id}
   * in it would delete the data of another tenant.
   */
  public static Optional<String> readReasonBody(ServerRequest request) {
    return readBody(request)
        .requireKnownFields(List.of("reason"))
        .findField("reason")
        .map(FieldValue::asText);
  }

  /**
   * Parses the query. An empty parameter, as sent by a form, is treated as absent, except {@code
   * domain_id} and {@code iam_id}.
   */
  public static Fields readQuery(ServerRequest request) {
    Map<String, String> values = new HashMap<>();
    request
        .queryParams()
        .forEach((name, parameterValues) -> {
          if (parameterValues.size() > 1) {
            throw new Invalid(name, "is given more than once.");
          }
          String value = requireNonNullElse(parameterValues.getFirst(), "");
          if (!value.isEmpty() || name.equals("domain_id") || name.equals("iam_id")) {
            values.put(name, value);
          }
        });
    return new Fields(values);
  }

  /**
   * Parses the user from an admin request's URI. The id may be in the query, because browsers
   * cannot send the id {@code ..} in a path.
   */
  public static UserRef readUserRef(ServerRequest request) {
    Fields query = readQuery(request);
    String pathId = request.pathVariable("iam_id");
    Optional<String> queryId = query.findField("iam_id").map(FieldValue::asText);
    if (queryId.isPresent() && !pathId.equals(ID_PLACEHOLDER)) {
      throw new Invalid("iam_id", "is allowed in the query only if the id in the path is -.");
    }
    return readUserRef(queryId.orElse(pathId), query);
  }

  /**
   * Combines {@code iamId} with the {@code domain_id} in {@code sources}, which must not conflict.
   */
  public static UserRef readUserRef(String iamId, Fields... sources) {
    List<String> tenantIds =
        Stream.of(sources).flatMap(source -> findTenantId(source).stream()).distinct().toList();
    if (tenantIds.size() > 1) {
      throw new Invalid("domain_id", "differs between the query and the body.");
    }
    return new UserRef(tenantIds.stream().findFirst(), iamId);
  }

  public static Optional<String> findTenantId(Fields query) {
    return query.findField("domain_id").map(FieldValue::asText);
  }

  public static TaskKey readTaskKey(ServerRequest request) {
    return readTaskKey(request.pathVariable("key"));
  }

  /** Returns the task that the {@code task_key} parameter names, if it is given. */
  public static Optional<TaskKey> findTaskFilter(Fields query) {
    return query.findField("task_key").map(FieldValue::asText).map(RequestParser::readTaskKey);
  }

  /** Parses {@code key} for a lookup. A malformed key is reported as a task that is not found. */
  public static TaskKey readTaskKey(String key) {
    if (!TaskKey.isValid(key)) {
      throw new BusinessRuleException.TaskNotFoundException();
    }
    return new TaskKey(key);
  }
}
