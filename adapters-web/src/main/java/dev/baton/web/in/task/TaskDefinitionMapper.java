package dev.baton.web.in.task;

import dev.baton.application.model.TaskDescription;
import dev.baton.application.model.TaskFields;
import dev.baton.domain.task.Task;
import dev.baton.web.in.http.FieldChangeResponse;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Maps tasks to the admin API's JSON. A response is valid as a request body unchanged. */
final class TaskDefinitionMapper {
  /** The fields that are not part of a definition, and are ignored in a request. */
  static final List<String> RESPONSE_FIELD_NAMES =
      List.of("managed_by", "etag", "counts_from", "problem", "completion_problem");

  private TaskDefinitionMapper() {}

  static Map<String, Object> toResponse(TaskDescription description) {
    Task task = description.task();
    Map<String, Object> body = TaskFields.of(task);
    body.replaceAll(FieldChangeResponse::toJsonValue);
    findOwnerTenantId(task).ifPresent(tenantId -> body.put("owner_domain_id", tenantId));

    body.put("etag", ConditionalRequests.formatEntityTag(task));
    findCountsFrom(task).ifPresent(instant -> body.put("counts_from", instant));
    task.definition()
        .configuredEvaluator()
        .findProblem()
        .ifPresent(problem -> body.put("problem", problem));
    description.completionProblem().ifPresent(problem -> body.put("completion_problem", problem));
    return body;
  }

  /**
   * A shared task that is redacted for one tenant lists only that tenant, which does not own it.
   */
  static Optional<String> findOwnerTenantId(Task task) {
    return task.findOwnerTenantId().filter(_ -> task.owner() != Task.Owner.OPERATOR);
  }

  static Optional<Instant> findCountsFrom(Task task) {
    return Optional.of(task.history().countsFrom()).filter(Instant.EPOCH::isBefore);
  }
}
