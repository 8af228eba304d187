package dev.baton.web.in.task;

import static dev.baton.web.in.http.JsonResponses.createJsonResponse;
import static dev.baton.web.in.http.ReadingsParser.parseReadings;
import static dev.baton.web.in.http.RequestParser.getCaller;
import static dev.baton.web.in.http.RequestParser.readBody;
import static dev.baton.web.in.http.RequestParser.readQuery;
import static dev.baton.web.in.http.RequestParser.readTaskKey;
import static dev.baton.web.in.http.RequestParser.readUserRef;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.baton.application.security.ApiKey;
import dev.baton.application.security.UserRef;
import dev.baton.application.service.progress.RecordEventUseCase;
import dev.baton.application.service.progress.WaiveTaskUseCase;
import dev.baton.domain.account.EventResult;
import dev.baton.web.in.http.FieldValue;
import dev.baton.web.in.http.Fields;
import dev.baton.web.in.http.Json;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/**
 * Records events and waivers, the two operations with which the backend advances a user's tasks.
 */
@Component
public class EventAndWaiverHandler {
  private final RecordEventUseCase recordEventUseCase;
  private final WaiveTaskUseCase waiveTaskUseCase;

  EventAndWaiverHandler(RecordEventUseCase recordEventUseCase, WaiveTaskUseCase waiveTaskUseCase) {
    this.recordEventUseCase = recordEventUseCase;
    this.waiveTaskUseCase = waiveTaskUseCase;
  }

  record RecordedEventResponse(
      Instant occurredAt,
      boolean duplicate,
      int tasks,
      List<SkippedTaskResponse> skipped,
      List<CompletionResponse> completions) {}

  record SkippedTaskResponse(String taskKey, String reason) {
    static SkippedTaskResponse from(EventResult.SkippedTask skipped) {
      return new SkippedTaskResponse(skipped.task().value(), Json.formatEnum(skipped.reason()));
    }
  }

  record WaiverResponse(@JsonUnwrapped CompletionResponse completion, boolean doneAlready) {}

  public Mono<ServerResponse> recordEvent(ServerRequest request) {
    ApiKey.Writer caller = getCaller(request, ApiKey.Writer.class);
    Fields query = readQuery(request);
    Fields body =
        readBody(request)
            .requireKnownFields(
                List.of(
                    "event_id",
                    "name",
                    "iam_id",
                    "domain_id",
                    "subject",
                    "occurred_at",
                    "readings"));
    RecordEventUseCase.Result recorded =
        recordEventUseCase.recordEvent(
            new RecordEventUseCase.Command(
                caller,
                readUserRef(body.getRequiredField("iam_id").asText(), query, body),
                body.getRequiredField("event_id").asText(),
                body.getRequiredField("name").asText(),
                body.findField("subject").map(FieldValue::asText),
                body.findField("occurred_at").map(FieldValue::asInstant),
                parseReadings(body)));
    return createJsonResponse(
        new RecordedEventResponse(
            recorded.occurredAt(),
            recorded.duplicate(),
            recorded.result().countedTaskCount(),
            recorded.result().skipped().stream().map(SkippedTaskResponse::from).toList(),
            recorded.completions().stream().map(CompletionResponse::of).toList()));
  }

  public Mono<ServerResponse> waiveTask(ServerRequest request) {
    ApiKey.Writer caller = getCaller(request, ApiKey.Writer.class);
    UserRef user = readUserRef(request);
    Fields body = readBody(request).requireKnownFields(List.of("task_key", "reason", "at"));
    WaiveTaskUseCase.Result waived =
        waiveTaskUseCase.waiveTask(
            new WaiveTaskUseCase.Command(
                caller,
                user,
                readTaskKey(body.getRequiredField("task_key").asText()),
                body.getRequiredField("reason").asText(),
                body.findField("at").map(FieldValue::asInstant)));
    return createJsonResponse(
        new WaiverResponse(CompletionResponse.of(waived.completion()), waived.alreadyCompleted()));
  }
}
