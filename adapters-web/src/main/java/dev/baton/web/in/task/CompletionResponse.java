package dev.baton.web.in.task;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.Import;
import dev.baton.domain.account.Revocation;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;

/** A completion, with the evaluator settings that applied to it. */
public record CompletionResponse(
    String taskKey,
    LocalDate periodStart,
    int attempt,
    Instant completedAt,
    Instant earnedAt,
    Optional<Instant> validUntil,
    long points,
    boolean waived,
    @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<Integer> waivedCount,
    Optional<String> reason,
    boolean imported,
    @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<String> source,
    long importedMs,
    int importedCount,
    Optional<Instant> revokedAt,
    @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<RevocationResponse> revocation,
    String evaluator,
    Map<String, Object> settings) {

  record RevocationResponse(
      String reason, String originTaskKey, long reversedPoints, long shortfall) {
    static RevocationResponse of(Revocation revocation) {
      return new RevocationResponse(
          revocation.reason(),
          revocation.origin().value(),
          revocation.reversedPoints(),
          revocation.shortfall());
    }
  }

  public static CompletionResponse of(Completion completion) {
    return new CompletionResponse(
        completion.taskPeriod().task().key().value(),
        completion.taskPeriod().periodStart(),
        completion.attempt(),
        completion.at(),
        completion.earnedAt(),
        completion.validUntil(),
        completion.points(),
        completion.waiver().isPresent(),
        completion.findWaivedCount(),
        completion.findWaiverReason(),
        completion.imported().isPresent(),
        completion.imported().map(Import::source),
        completion.summary().importedTime().toMillis(),
        completion.summary().importedCount(),
        completion.revocation().map(Revocation::at),
        completion.revocation().map(RevocationResponse::of),
        completion.evaluator(),
        completion.settings());
  }
}
