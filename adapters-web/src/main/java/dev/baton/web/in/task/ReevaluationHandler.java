package dev.baton.web.in.task;

import static dev.baton.web.in.http.JsonResponses.createJsonResponse;
import static dev.baton.web.in.http.RequestParser.findTenantId;
import static dev.baton.web.in.http.RequestParser.getCaller;
import static dev.baton.web.in.http.RequestParser.readQuery;

import dev.baton.application.model.ReevaluationJob;
import dev.baton.application.pagination.Page;
import dev.baton.application.security.ApiKey;
import dev.baton.application.service.task.ListReevaluationJobsUseCase;
import dev.baton.web.in.http.Paginator;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Lists the jobs that apply task edits to all accounts. */
@Component
public class ReevaluationHandler {

  private final ListReevaluationJobsUseCase listJobsUseCase;
  private final Paginator paginator;

  ReevaluationHandler(ListReevaluationJobsUseCase listJobsUseCase, Paginator paginator) {
    this.listJobsUseCase = listJobsUseCase;
    this.paginator = paginator;
  }

  record ReevaluationResponse(
      long id,
      List<String> taskKeys,
      Optional<String> domainId,
      String status,
      int percent,
      long userCount,
      long completionCount,
      long failureCount,
      Instant createdAt,
      Optional<Instant> finishedAt) {

    static ReevaluationResponse from(ReevaluationJob job) {
      return new ReevaluationResponse(
          job.edit().number(),
          job.edit().taskIds().stream().map(id -> id.key().value()).distinct().toList(),
          job.tenantId(),
          job.finishedAt().isPresent() ? "done" : "running",
          job.getPercent(),
          job.counts().userCount(),
          job.counts().completionCount(),
          job.counts().failureCount(),
          job.edit().at(),
          job.finishedAt());
    }
  }

  public Mono<ServerResponse> listReevaluations(ServerRequest request) {
    ApiKey.Reader caller = getCaller(request, ApiKey.Reader.class);
    Page<ReevaluationJob> jobs =
        listJobsUseCase.listJobs(
            caller, findTenantId(readQuery(request)), paginator.readPageRequest(request));
    return createJsonResponse(paginator.toResponse(jobs, ReevaluationResponse::from));
  }
}
