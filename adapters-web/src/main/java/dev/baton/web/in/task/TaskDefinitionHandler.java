package dev.baton.web.in.task;

import static dev.baton.web.in.http.JsonResponses.createJsonResponse;
import static dev.baton.web.in.http.RequestParser.findTenantId;
import static dev.baton.web.in.http.RequestParser.getCaller;
import static dev.baton.web.in.http.RequestParser.readBody;
import static dev.baton.web.in.http.RequestParser.readQuery;
import static dev.baton.web.in.http.RequestParser.readReasonBody;
import static dev.baton.web.in.http.RequestParser.readTaskKey;

import dev.baton.application.model.TaskDescription;
import dev.baton.application.pagination.Page;
import dev.baton.application.security.ApiKey;
import dev.baton.application.service.task.DefineTaskUseCase;
import dev.baton.application.service.task.DeleteTaskUseCase;
import dev.baton.application.service.task.GetTaskDefinitionsUseCase;
import dev.baton.domain.evaluator.EvaluatorRegistry;
import dev.baton.domain.task.TaskBatch;
import dev.baton.domain.task.TaskKey;
import dev.baton.web.in.http.FieldValue;
import dev.baton.web.in.http.Fields;
import dev.baton.web.in.http.Paginator;
import java.util.Optional;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Reads, edits and deletes single task definitions, and lists the evaluators that they can use. */
@Component
public class TaskDefinitionHandler {

  private final GetTaskDefinitionsUseCase getTaskDefinitionsUseCase;
  private final DefineTaskUseCase defineTaskUseCase;
  private final DeleteTaskUseCase deleteTaskUseCase;
  private final EvaluatorRegistry evaluatorRegistry;
  private final Paginator paginator;

  TaskDefinitionHandler(
      GetTaskDefinitionsUseCase getTaskDefinitionsUseCase,
      DefineTaskUseCase defineTaskUseCase,
      DeleteTaskUseCase deleteTaskUseCase,
      EvaluatorRegistry evaluatorRegistry,
      Paginator paginator) {
    this.getTaskDefinitionsUseCase = getTaskDefinitionsUseCase;
    this.defineTaskUseCase = defineTaskUseCase;
    this.deleteTaskUseCase = deleteTaskUseCase;
    this.evaluatorRegistry = evaluatorRegistry;
    this.paginator = paginator;
  }

  public Mono<ServerResponse> listTasks(ServerRequest request) {
    ApiKey.Reader caller = getCaller(request, ApiKey.Reader.class);
    Page<TaskDescription> tasks =
        getTaskDefinitionsUseCase.listTasks(
            caller, findTenantId(readQuery(request)), paginator.readPageRequest(request));
    return createJsonResponse(paginator.toResponse(tasks, TaskDefinitionMapper::toResponse));
  }

  public Mono<ServerResponse> getTask(ServerRequest request) {
    ApiKey.Reader caller = getCaller(request, ApiKey.Reader.class);
    return createTaskResponse(
        getTaskDefinitionsUseCase.getTask(
            caller, readTaskKey(request), findTenantId(readQuery(request))));
  }

  public Mono<ServerResponse> putTask(ServerRequest request) {
    ApiKey.Admin caller = getCaller(request, ApiKey.Admin.class);
    Fields body = readBody(request);
    TaskKey key = new TaskKey(request.pathVariable("key"));
    TaskBatch definition = new TaskBatchParser(evaluatorRegistry).parseBody(key, body);
    // A body that cannot be parsed can still disable the task of its owner.
    Optional<String> owner =
        body.findField("owner_domain_id")
            .map(FieldValue::asText)
            .filter(_ -> definition.proposals().isEmpty());
    return createTaskResponse(
        defineTaskUseCase.defineTask(
            new DefineTaskUseCase.Command(
                caller,
                key,
                findTenantId(readQuery(request)).or(() -> owner),
                TaskDefinitionParser.parseEnabled(body),
                definition,
                ConditionalRequests.readPrecondition(request),
                body.findField("reason").map(FieldValue::asText))));
  }

  public Mono<ServerResponse> deleteTask(ServerRequest request) {
    ApiKey.Admin caller = getCaller(request, ApiKey.Admin.class);
    deleteTaskUseCase.deleteTask(
        new DeleteTaskUseCase.Command(
            caller,
            readTaskKey(request),
            findTenantId(readQuery(request)),
            ConditionalRequests.readPrecondition(request),
            readReasonBody(request)));
    return ServerResponse.noContent().build();
  }

  /** Calls no use case, so the caller is read only to require its scope. */
  public Mono<ServerResponse> listEvaluators(ServerRequest request) {
    getCaller(request, ApiKey.Reader.class);
    return createJsonResponse(
        paginator.paginate(evaluatorRegistry.types().stream().map(EvaluatorResponse::of), request));
  }

  private static Mono<ServerResponse> createTaskResponse(TaskDescription task) {
    return createJsonResponse(
        ServerResponse.ok().eTag(ConditionalRequests.formatEntityTag(task.task())),
        TaskDefinitionMapper.toResponse(task));
  }
}
