package dev.baton.web.in.session;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import dev.baton.application.service.session.ProcessHeartbeatUseCase;
import dev.baton.application.service.session.StartSessionUseCase;
import dev.baton.domain.account.AccountEvent;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.session.HeartbeatOutcome;
import dev.baton.domain.session.ProgressSnapshot;
import dev.baton.domain.session.Session;
import dev.baton.web.in.http.AlsoCompletedResponse;
import dev.baton.web.in.http.Json;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The session state returned by a start request or a heartbeat. */
public record SessionResponse(
    String sessionId,
    long serverTime,
    long accumulatedMs,
    @JsonInclude(Include.NON_NULL) @Nullable Long creditedMs,
    @JsonInclude(Include.NON_NULL) @Nullable String outcome,
    @JsonInclude(Include.NON_NULL) @Nullable String hint,
    Progress progress,
    String todayStatus,
    @Nullable Long completedAt,
    @JsonInclude(Include.NON_NULL) @Nullable Long points,
    long nextBeatInMs,
    @JsonInclude(Include.NON_EMPTY) List<AlsoCompletedResponse> alsoCompleted,
    @JsonInclude(Include.NON_EMPTY) List<LostTimeResponse> lost,
    @JsonInclude(Include.NON_ABSENT) Optional<PresencePromptResponse> check,
    @JsonInclude(Include.NON_DEFAULT) boolean checkDue,
    @JsonInclude(Include.NON_ABSENT) Optional<Instant> unlockedAt) {
  record PresencePromptResponse(String id, Instant expiresAt) {}

  record LostTimeResponse(String taskKey, long ms) {}

  private static final String LOST_TIME_HINT =
      "Another task in the same exclusive group was already credited with this time. Work on"
          + " one task at a time.";

  private static final String OLD_TOKEN_HINT =
      "This token's last heartbeat was more than max_gap_ms ago, most likely because it is an old"
          + " token: always send the session_id from the latest response, and send resume: true"
          + " after a pause.";

  private static final String CLOCK_HINT =
      "The server's clock moved backward or differs between nodes, and time is never credited"
          + " twice. Keep sending heartbeats: the session recovers automatically.";

  static SessionResponse of(StartSessionUseCase.Result started) {
    return of(
        started.token(),
        started.session(),
        started.session().lastHeartbeatAt(),
        null,
        null,
        List.of(),
        started.unlockedAt());
  }

  static SessionResponse of(ProcessHeartbeatUseCase.Response result) {
    return of(
        result.token(),
        result.session(),
        result.serverTime(),
        result.credited().toMillis(),
        result.outcome(),
        result.savedEvents(),
        result.unlockedAt());
  }

  private static SessionResponse of(
      String token,
      Session session,
      Instant now,
      @Nullable Long creditedMs,
      @Nullable HeartbeatOutcome outcome,
      List<AccountEvent> events,
      Optional<Instant> unlockedAt) {
    List<LostTimeResponse> lost =
        AccountEvent.filterByType(events, AccountEvent.TimeOverlapped.class)
            .map(loss -> new LostTimeResponse(loss.creditedTask().value(), loss.time().total()))
            .toList();
    ProgressSnapshot.CompletionInfo completion = session.findCompletion().orElse(null);
    return new SessionResponse(
        token,
        now.toEpochMilli(),
        session.getAccumulatedTime().toMillis(),
        creditedMs,
        outcome == null ? null : Json.formatEnum(outcome),
        selectHint(outcome, lost),
        session.getProgress(),
        Json.formatEnum(session.getCompletionStatus()),
        completion == null ? null : completion.at().toEpochMilli(),
        completion == null ? null : completion.points(),
        session.getNextHeartbeatDelay().toMillis(),
        AlsoCompletedResponse.fromCompletions(
            AccountEvent.listCompletions(events), session.identity().task().key()),
        lost,
        session
            .presence()
            .findPrompt()
            .map(prompt -> new PresencePromptResponse(prompt.id(), prompt.expiresAt())),
        session.presence().isCheckDue(),
        unlockedAt);
  }

  private static @Nullable String selectHint(
      @Nullable HeartbeatOutcome outcome, List<LostTimeResponse> lost) {
    if (outcome == HeartbeatOutcome.GAP_EXCEEDED) {
      return OLD_TOKEN_HINT;
    }
    if (outcome == HeartbeatOutcome.CLOCK_BEHIND) {
      return CLOCK_HINT;
    }
    return lost.isEmpty() ? null : LOST_TIME_HINT;
  }
}
