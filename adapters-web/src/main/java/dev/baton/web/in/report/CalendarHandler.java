package dev.baton.web.in.report;

import static dev.baton.web.in.http.JsonResponses.createJsonResponse;
import static dev.baton.web.in.http.RequestParser.getCaller;
import static dev.baton.web.in.http.RequestParser.readQuery;
import static dev.baton.web.in.http.RequestParser.readTaskKey;
import static dev.baton.web.in.http.RequestParser.readUserRef;

import dev.baton.application.security.ApiKey;
import dev.baton.application.service.report.GetCalendarUseCase;
import dev.baton.web.in.http.Fields;
import dev.baton.web.in.task.TaskResponse;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Returns the default time zone, the retention horizon and a user's period of a task. */
@Component
public class CalendarHandler {

  private final GetCalendarUseCase getCalendarUseCase;

  CalendarHandler(GetCalendarUseCase getCalendarUseCase) {
    this.getCalendarUseCase = getCalendarUseCase;
  }

  record CalendarResponse(String zone, Optional<Instant> horizon) {}

  record PeriodResponse(
      LocalDate periodStart, String zone, TaskResponse task, List<String> missingMembers) {}

  public Mono<ServerResponse> getCalendar(ServerRequest request) {
    ApiKey.Reader caller = getCaller(request, ApiKey.Reader.class);
    GetCalendarUseCase.Calendar calendar = getCalendarUseCase.getCalendar(caller);
    return createJsonResponse(
        new CalendarResponse(formatZone(calendar.zone()), calendar.retentionHorizon()));
  }

  public Mono<ServerResponse> getPeriod(ServerRequest request) {
    ApiKey.Reader caller = getCaller(request, ApiKey.Reader.class);
    Fields query = readQuery(request);
    GetCalendarUseCase.Period period =
        getCalendarUseCase.getPeriod(
            caller,
            readUserRef(request),
            readTaskKey(query.getRequiredField("task_key").asText()),
            query.getRequiredField("at").asInstant());
    TaskResponse task = TaskResponse.of(period.status());
    return createJsonResponse(
        new PeriodResponse(
            task.periodStart(),
            formatZone(period.zone()),
            task,
            period.status().listMissingMembers()));
  }

  private static String formatZone(ZoneId zone) {
    return zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
  }
}
