package dev.baton.web.in.session;

import static dev.baton.web.in.http.ReadingsParser.parseReadings;
import static java.util.Objects.requireNonNullElse;

import dev.baton.application.model.StorageUnavailableException;
import dev.baton.application.service.session.ProcessHeartbeatUseCase;
import dev.baton.application.service.session.SaveSessionUseCase;
import dev.baton.domain.Invalid;
import dev.baton.domain.session.Heartbeat;
import dev.baton.domain.session.HeartbeatOutcome;
import dev.baton.web.in.error.ProblemDetails;
import dev.baton.web.in.error.ProblemEncoder;
import dev.baton.web.in.error.RateLimitExceededException;
import dev.baton.web.in.executor.BlockingExecutors;
import dev.baton.web.in.http.FieldValue;
import dev.baton.web.in.http.Fields;
import dev.baton.web.in.http.Json;
import dev.baton.web.in.security.UserRateLimiter;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.stereotype.Component;

/**
 * Handles heartbeats without blocking. A heartbeat that needs no save completes on the calling
 * thread; one that does runs on the save executor.
 */
@Component
public class HeartbeatHandler {
  /**
   * The maximum time that a client waits for a save. A save that is still queued then is dropped,
   * and one that commits later is harmless. In both cases the token retains the credited time.
   */
  private static final Duration SAVE_TIMEOUT = Duration.ofSeconds(3);

  private static final Duration DEFAULT_RETRY_AFTER = Duration.ofSeconds(2);
  private static final String TOKEN_PLACEHOLDER = "-";
  private static final int MAX_TOKEN_LENGTH = 4096;

  private final ProcessHeartbeatUseCase processHeartbeatUseCase;
  private final SaveSessionUseCase saveSessionUseCase;
  private final UserRateLimiter rateLimiter;
  private final Executor saveExecutor;
  private final MeterRegistry meterRegistry;
  private final Map<String, Counter> counters = new ConcurrentHashMap<>();

  HeartbeatHandler(
      ProcessHeartbeatUseCase processHeartbeatUseCase,
      SaveSessionUseCase saveSessionUseCase,
      UserRateLimiter rateLimiter,
      BlockingExecutors executors,
      MeterRegistry meterRegistry) {
    this.processHeartbeatUseCase = processHeartbeatUseCase;
    this.saveSessionUseCase = saveSessionUseCase;
    this.rateLimiter = rateLimiter;
    this.saveExecutor = executors.saveExecutor();
    this.meterRegistry = meterRegistry;
    Stream.of(HeartbeatOutcome.values()).map(Json::formatEnum).forEach(this::getCounter);
  }

  /** The status, serialized body and headers of a heartbeat response. */
  public record EncodedResponse(HttpStatus status, ByteBuffer json, Map<String, String> headers) {}

  /**
   * Processes a heartbeat. A rejection is thrown or fails the future; {@link #handleFailure}
   * converts it to a response.
   */
  public CompletableFuture<EncodedResponse> handleHeartbeat(String pathToken, byte[] json) {
    Fields body = Json.parseFields(json);
    Heartbeat heartbeat =
        new Heartbeat(
            readFlag(body, "resume"),
            readFlag(body, "save"),
            parseReadings(body),
            body.findField("answer").map(FieldValue::asText),
            body.findField("away").map(FieldValue::asBoolean));
    ProcessHeartbeatUseCase.Result result =
        processHeartbeatUseCase.processHeartbeat(
            new ProcessHeartbeatUseCase.Command(readToken(body, pathToken), heartbeat));
    return switch (result) {
      case ProcessHeartbeatUseCase.Response response ->
          CompletableFuture.completedFuture(createSuccessResponse(response));
      case ProcessHeartbeatUseCase.SaveRequest saveRequest ->
          saveAsync(saveRequest)
              .handle((savedResult, failure) ->
                  failure == null
                      ? createSuccessResponse(savedResult)
                      : handleFailedSave(saveRequest, failure));
    };
  }

  public EncodedResponse handleFailure(Throwable failure) {
    return createProblemResponse(ProblemDetails.forException(failure), DEFAULT_RETRY_AFTER);
  }

  private CompletableFuture<ProcessHeartbeatUseCase.Response> saveAsync(
      ProcessHeartbeatUseCase.SaveRequest saveRequest) {
    try {
      rateLimiter.acquirePermit(saveRequest.result().after().identity().user());
      return CompletableFuture.supplyAsync(
              () -> saveSessionUseCase.saveSession(saveRequest), saveExecutor)
          .orTimeout(SAVE_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    } catch (RateLimitExceededException | StorageUnavailableException rejection) {
      return CompletableFuture.failedFuture(rejection);
    }
  }

  private EncodedResponse handleFailedSave(
      ProcessHeartbeatUseCase.SaveRequest saveRequest, Throwable failure) {
    Throwable cause =
        failure instanceof CompletionException
            ? requireNonNullElse(failure.getCause(), failure)
            : failure;
    ProblemDetail problem = ProblemDetails.forException(cause);
    return switch (saveRequest.classifyFailure(cause)) {
      case PERMANENT -> createProblemResponse(problem, DEFAULT_RETRY_AFTER);
      case IGNORABLE -> createSuccessResponse(saveSessionUseCase.handleSaveFailure(saveRequest));
      case RETRYABLE ->
          createRetryResponse(
              saveRequest,
              problem,
              "No time is lost: send the next heartbeat with the session_id in this response.");
      case TOKEN_FULL ->
          createRetryResponse(
              saveRequest,
              problem,
              "This token is full: it retains its time, but records no new span until it has been"
                  + " saved.");
    };
  }

  /** Returns {@code problem} with a token that retains the unsaved time. */
  private EncodedResponse createRetryResponse(
      ProcessHeartbeatUseCase.SaveRequest saveRequest, ProblemDetail problem, String advice) {
    ProcessHeartbeatUseCase.Response unsavedResult =
        saveSessionUseCase.handleSaveFailure(saveRequest);
    problem.setProperty("session_id", unsavedResult.token());
    return createProblemResponse(
        ProblemDetails.appendAdvice(problem, advice), unsavedResult.getSaveRetryDelay());
  }

  private EncodedResponse createSuccessResponse(ProcessHeartbeatUseCase.Response result) {
    getCounter(Json.formatEnum(result.outcome())).increment();
    return new EncodedResponse(
        HttpStatus.OK,
        ByteBuffer.wrap(Json.MAPPER.writeValueAsBytes(SessionResponse.of(result))),
        Map.of());
  }

  private EncodedResponse createProblemResponse(ProblemDetail problem, Duration retryAfter) {
    getCounter(ProblemDetails.getCode(problem)).increment();
    return new EncodedResponse(
        HttpStatus.valueOf(problem.getStatus()),
        ByteBuffer.wrap(ProblemEncoder.encodeBody(problem)),
        ProblemEncoder.encodeHeaders(problem, retryAfter));
  }

  private Counter getCounter(String outcome) {
    return counters.computeIfAbsent(
        outcome, name -> meterRegistry.counter("baton.beats", "outcome", name));
  }

  private static String readToken(Fields body, String pathToken) {
    String token =
        body.findField("session_id")
            .map(FieldValue::asText)
            .filter(text -> !text.isBlank())
            .orElse(pathToken)
            .strip();
    if (token.equals(TOKEN_PLACEHOLDER) || token.length() > MAX_TOKEN_LENGTH) {
      throw new Invalid("session_id", "is required, and must be the token from the last response.");
    }
    return token;
  }

  private static boolean readFlag(Fields body, String name) {
    return body.findField(name).map(FieldValue::asBoolean).orElse(false);
  }
}
