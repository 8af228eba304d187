package dev.baton.web.in.user;

import static dev.baton.web.in.http.JsonResponses.createJsonResponse;
import static dev.baton.web.in.http.RequestParser.findTaskFilter;
import static dev.baton.web.in.http.RequestParser.findTenantId;
import static dev.baton.web.in.http.RequestParser.getCaller;
import static dev.baton.web.in.http.RequestParser.readQuery;
import static dev.baton.web.in.http.RequestParser.readUserRef;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.baton.application.model.Receipt;
import dev.baton.application.pagination.Page;
import dev.baton.application.pagination.PageRequest;
import dev.baton.application.security.ApiKey;
import dev.baton.application.service.user.GetUserRecordUseCase;
import dev.baton.application.service.user.ListUsersUseCase;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.CreditedSpan;
import dev.baton.domain.account.TaskStatus;
import dev.baton.domain.points.LedgerEntry;
import dev.baton.domain.task.TaskKey;
import dev.baton.web.in.http.Fields;
import dev.baton.web.in.http.PageResponse;
import dev.baton.web.in.http.Paginator;
import dev.baton.web.in.points.LedgerEntryResponse;
import dev.baton.web.in.receipt.ReceiptResponse;
import dev.baton.web.in.task.TaskResponse;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Lists users, and returns one user's records to the backend. */
@Component
public class UserHandler {

  private final ListUsersUseCase listUsersUseCase;
  private final GetUserRecordUseCase getUserRecordUseCase;
  private final Paginator paginator;

  UserHandler(
      ListUsersUseCase listUsersUseCase,
      GetUserRecordUseCase getUserRecordUseCase,
      Paginator paginator) {
    this.listUsersUseCase = listUsersUseCase;
    this.getUserRecordUseCase = getUserRecordUseCase;
    this.paginator = paginator;
  }

  record UserRecordResponse(
      @JsonUnwrapped UserResponse user,
      PageResponse<TaskResponse> progress,
      PageResponse<SpanResponse> spans,
      PageResponse<ReceiptResponse> completions,
      PageResponse<LedgerEntryResponse> ledger) {}

  record SpanResponse(
      String taskKey, LocalDate periodStart, String caseId, Instant from, Instant to) {
    static SpanResponse of(CreditedSpan span) {
      return new SpanResponse(
          span.taskPeriod().task().key().value(),
          span.taskPeriod().periodStart(),
          span.caseId().value(),
          span.from(),
          span.to());
    }
  }

  public Mono<ServerResponse> listUsers(ServerRequest request) {
    ApiKey.Reader caller = getCaller(request, ApiKey.Reader.class);
    Fields query = readQuery(request);
    Optional<String> tenantId = findTenantId(query);
    PageRequest page = paginator.readPageRequest(request);
    Page<AccountProfile> users =
        query
            .findField("iam_id")
            .map(iamId -> listUsersUseCase.listUsersByIamId(caller, iamId.asText(), tenantId, page))
            .orElseGet(() -> listUsersUseCase.listUsers(caller, tenantId, page));
    return createJsonResponse(paginator.toResponse(users, UserResponse::of));
  }

  public Mono<ServerResponse> getUserRecord(ServerRequest request) {
    GetUserRecordUseCase.Overview overview =
        getUserRecordUseCase.getOverview(readRecordQuery(request));
    return createJsonResponse(
        new UserRecordResponse(
            UserResponse.of(overview.profile()),
            paginator.toResponse(overview.progress(), TaskResponse::of),
            paginator.toResponse(overview.spans(), SpanResponse::of),
            paginator.toResponse(overview.completions(), ReceiptResponse::of),
            paginator.toResponse(overview.entries(), LedgerEntryResponse::of)));
  }

  public Mono<ServerResponse> listProgress(ServerRequest request) {
    Page<TaskStatus> progress = getUserRecordUseCase.listProgress(readRecordQuery(request));
    return createJsonResponse(paginator.toResponse(progress, TaskResponse::of));
  }

  public Mono<ServerResponse> listSpans(ServerRequest request) {
    Page<CreditedSpan> spans =
        getUserRecordUseCase.listSpans(
            readRecordQuery(request), findTaskPeriod(readQuery(request)));
    return createJsonResponse(paginator.toResponse(spans, SpanResponse::of));
  }

  public Mono<ServerResponse> listCompletions(ServerRequest request) {
    Page<Receipt> receipts =
        getUserRecordUseCase.listCompletions(
            readRecordQuery(request), findTaskFilter(readQuery(request)));
    return createJsonResponse(paginator.toResponse(receipts, ReceiptResponse::of));
  }

  public Mono<ServerResponse> listLedgerEntries(ServerRequest request) {
    GetUserRecordUseCase.Query query = readRecordQuery(request);
    Page<LedgerEntry> entries =
        readQuery(request)
            .findField("idempotency_key")
            .map(key ->
                getUserRecordUseCase
                    .findLedgerEntry(query, key.asText())
                    .map(Page::of)
                    .orElseGet(Page::of))
            .orElseGet(() -> getUserRecordUseCase.listLedgerEntries(query));
    return createJsonResponse(paginator.toResponse(entries, LedgerEntryResponse::of));
  }

  private GetUserRecordUseCase.Query readRecordQuery(ServerRequest request) {
    return new GetUserRecordUseCase.Query(
        getCaller(request, ApiKey.Reader.class),
        readUserRef(request),
        paginator.readPageRequest(request));
  }

  /** Requires both {@code task_key} and {@code period_start} if either is given. */
  private static Optional<GetUserRecordUseCase.PeriodRef> findTaskPeriod(Fields query) {
    return query
        .findField("task_key")
        .or(() -> query.findField("period_start"))
        .map(_ ->
            new GetUserRecordUseCase.PeriodRef(
                new TaskKey(query.getRequiredField("task_key").asText()),
                query.getRequiredField("period_start").asDate()));
  }
}
