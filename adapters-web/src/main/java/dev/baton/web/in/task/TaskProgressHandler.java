package dev.baton.web.in.task;

import static dev.baton.web.in.http.JsonResponses.createJsonResponse;
import static dev.baton.web.in.http.RequestParser.getCaller;
import static dev.baton.web.in.http.RequestParser.readQuery;
import static dev.baton.web.in.http.RequestParser.readTaskKey;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.baton.application.pagination.Page;
import dev.baton.application.security.Caller;
import dev.baton.application.service.progress.GetUserProgressUseCase;
import dev.baton.application.service.progress.RecordCheckInUseCase;
import dev.baton.domain.account.TaskStatus;
import dev.baton.domain.time.Cadence;
import dev.baton.web.in.http.AlsoCompletedResponse;
import dev.baton.web.in.http.FieldValue;
import dev.baton.web.in.http.Fields;
import dev.baton.web.in.http.Paginator;
import java.util.List;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Returns a user's own progress on tasks, and records the user's check-ins. */
@Component
public class TaskProgressHandler {

  private final GetUserProgressUseCase getUserProgressUseCase;
  private final RecordCheckInUseCase recordCheckInUseCase;
  private final Paginator paginator;

  TaskProgressHandler(
      GetUserProgressUseCase getUserProgressUseCase,
      RecordCheckInUseCase recordCheckInUseCase,
      Paginator paginator) {
    this.getUserProgressUseCase = getUserProgressUseCase;
    this.recordCheckInUseCase = recordCheckInUseCase;
    this.paginator = paginator;
  }

  record CheckInResponse(
      @JsonUnwrapped TaskResponse task, boolean paid, List<AlsoCompletedResponse> alsoCompleted) {
    static CheckInResponse of(RecordCheckInUseCase.Result result) {
      return new CheckInResponse(
          TaskResponse.of(result.status()),
          result.isPaid(),
          AlsoCompletedResponse.fromCompletions(
              result.completions(), result.status().task().getKey()));
    }
  }

  public Mono<ServerResponse> listTasks(ServerRequest request) {
    Caller.User caller = getCaller(request, Caller.User.class);
    Fields query = readQuery(request);
    Page<TaskStatus> tasks =
        getUserProgressUseCase.listTasks(
            new GetUserProgressUseCase.Query(
                caller,
                query.findField("period").map(period -> period.asEnum(Cadence.class)),
                query.findField("upcoming").map(FieldValue::asBoolean).orElse(false),
                paginator.readPageRequest(request)));
    return createJsonResponse(paginator.toResponse(tasks, OwnTaskResponse::of));
  }

  public Mono<ServerResponse> getTask(ServerRequest request) {
    Caller.User caller = getCaller(request, Caller.User.class);
    TaskStatus status = getUserProgressUseCase.getTaskStatus(caller, readTaskKey(request));
    return createJsonResponse(OwnTaskResponse.of(status));
  }

  public Mono<ServerResponse> recordCheckIn(ServerRequest request) {
    Caller.User caller = getCaller(request, Caller.User.class);
    RecordCheckInUseCase.Result result =
        recordCheckInUseCase.recordCheckIn(
            new RecordCheckInUseCase.Command(caller, readTaskKey(request)));
    return createJsonResponse(CheckInResponse.of(result));
  }
}
