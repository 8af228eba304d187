package dev.baton.web.in.session;

import static dev.baton.web.in.http.JsonResponses.createJsonResponse;
import static dev.baton.web.in.http.ReadingsParser.parseReadings;
import static dev.baton.web.in.http.RequestParser.getCaller;
import static dev.baton.web.in.http.RequestParser.readBody;
import static dev.baton.web.in.http.RequestParser.readTaskKey;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.baton.application.security.Caller;
import dev.baton.application.service.session.StartSessionUseCase;
import dev.baton.domain.task.CaseId;
import dev.baton.domain.task.TaskKey;
import dev.baton.web.in.http.Fields;
import dev.baton.web.in.security.UserTokenVerifier;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Starts a session. {@link HeartbeatHandler} continues it. */
@Component
public class SessionHandler {
  private final StartSessionUseCase startSessionUseCase;
  private final List<String> identityClaims;

  SessionHandler(StartSessionUseCase startSessionUseCase, UserTokenVerifier tokenVerifier) {
    this.identityClaims =
        tokenVerifier.getClaimsValidator().claimNames().listCustomIdentityClaims();
    this.startSessionUseCase = startSessionUseCase;
  }

  record StartedSessionResponse(
      @JsonUnwrapped SessionResponse session,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> identityClaims,
      @JsonAnyGetter Map<String, Object> settings) {}

  public Mono<ServerResponse> startSession(ServerRequest request) {
    Caller.User caller = getCaller(request, Caller.User.class);
    TaskKey task = readTaskKey(request);
    Fields body = readBody(request);
    CaseId caseId = new CaseId(body.getRequiredField("case_id").asText());
    StartSessionUseCase.Result started =
        startSessionUseCase.startSession(
            new StartSessionUseCase.Command(caller, task, caseId, parseReadings(body)));
    return createJsonResponse(
        new StartedSessionResponse(
            SessionResponse.of(started),
            identityClaims,
            started.session().snapshot().configuredEvaluator().settings().byName()));
  }
}
