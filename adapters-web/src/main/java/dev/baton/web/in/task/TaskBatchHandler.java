package dev.baton.web.in.task;

import static dev.baton.web.in.http.JsonResponses.createJsonResponse;
import static dev.baton.web.in.http.RequestParser.findTenantId;
import static dev.baton.web.in.http.RequestParser.getCaller;
import static dev.baton.web.in.http.RequestParser.readBody;
import static dev.baton.web.in.http.RequestParser.readQuery;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.baton.application.model.FieldChange;
import dev.baton.application.model.TaskPrecondition;
import dev.baton.application.security.ApiKey;
import dev.baton.application.service.task.ApplyTasksUseCase;
import dev.baton.domain.Invalid;
import dev.baton.domain.evaluator.EvaluatorRegistry;
import dev.baton.domain.task.TaskUpdate;
import dev.baton.web.in.http.FieldChangeResponse;
import dev.baton.web.in.http.FieldValue;
import dev.baton.web.in.http.Fields;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Applies many task definitions in one transaction, or reports what that would change. */
@Component
public class TaskBatchHandler {
  private final ApplyTasksUseCase applyTasksUseCase;
  private final TaskBatchParser parser;

  TaskBatchHandler(ApplyTasksUseCase applyTasksUseCase, EvaluatorRegistry evaluatorRegistry) {
    this.applyTasksUseCase = applyTasksUseCase;
    this.parser = new TaskBatchParser(evaluatorRegistry);
  }

  record BatchResponse(boolean dryRun, List<TaskResultResponse> tasks) {}

  @JsonInclude(JsonInclude.Include.NON_ABSENT)
  record TaskResultResponse(
      String taskKey,
      Optional<String> ownerDomainId,
      String result,
      List<FieldChangeResponse> changes,
      boolean restartsProgress,
      long restartedUserCount,
      Optional<Instant> countsFrom) {
    static TaskResultResponse of(ApplyTasksUseCase.TaskResult result) {
      TaskUpdate update = result.update();
      String editResult = update.isChange() ? "changed" : "unchanged";
      return new TaskResultResponse(
          update.after().getKey().value(),
          TaskDefinitionMapper.findOwnerTenantId(update.after()),
          update.before().isPresent() ? editResult : "created",
          FieldChange.listOf(update).stream().map(FieldChangeResponse::of).toList(),
          update.restartsProgress(),
          result.restartedUserCount(),
          TaskDefinitionMapper.findCountsFrom(update.after()));
    }
  }

  public Mono<ServerResponse> putTasks(ServerRequest request) {
    ApiKey.Admin caller = getCaller(request, ApiKey.Admin.class);
    if (!ConditionalRequests.readPrecondition(request).equals(TaskPrecondition.NONE)) {
      throw new Invalid(
          "If-Match",
          "and If-None-Match apply to one task, and cannot be sent with a list of tasks.");
    }
    Fields query = readQuery(request);
    Fields body = readBody(request);
    // An empty value counts as absent elsewhere, which here would apply a batch that was meant as a
    // trial.
    boolean dryRun =
        request.queryParams().containsKey("dry_run")
            && query.findField("dry_run").map(FieldValue::asBoolean).orElse(true);
    List<ApplyTasksUseCase.TaskResult> results =
        applyTasksUseCase.applyTasks(
            new ApplyTasksUseCase.Command(
                caller,
                findTenantId(query),
                parser.parseDocument(body, List.of("reason")),
                dryRun,
                body.findField("reason").map(FieldValue::asText)));
    return createJsonResponse(
        new BatchResponse(dryRun, results.stream().map(TaskResultResponse::of).toList()));
  }
}
