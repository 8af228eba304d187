package dev.baton.application.webhook;

import dev.baton.domain.account.AccountEvent;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.CompletionSummary;
import dev.baton.domain.account.Revocation;
import dev.baton.domain.account.UserId;
import dev.baton.domain.points.Balance;
import dev.baton.domain.points.LedgerEntry;
import dev.baton.domain.points.Posting;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.task.TaskPeriod;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/** An event that is sent to the host's systems by webhook. */
public sealed interface WebhookEvent {
  UserId user();

  Instant at();

  record TaskCompleted(
      UserId user,
      Instant at,
      Instant earnedAt,
      TaskPeriod taskPeriod,
      int attempt,
      long points,
      Optional<String> waiverReason,
      CompletionSummary summary,
      Optional<Instant> validUntil)
      implements WebhookEvent {}

  record TaskRevoked(
      UserId user,
      TaskPeriod taskPeriod,
      int attempt,
      Instant earnedAt,
      long points,
      Revocation revocation)
      implements WebhookEvent {
    @Override
    public Instant at() {
      return revocation.at();
    }
  }

  record PointsChanged(
      UserId user,
      Instant at,
      long amount,
      String reason,
      Optional<TaskKey> task,
      Optional<Long> reverses,
      Balance balanceAfter)
      implements WebhookEvent {}

  /** Returns the webhook event for {@code event}, or an empty stream if it has none. */
  static Stream<WebhookEvent> of(UserId user, AccountEvent event) {
    return switch (event) {
      case AccountEvent.Completed(Completion source, _) when source.imported().isEmpty() ->
          Stream.of(
              new TaskCompleted(
                  user,
                  source.at(),
                  source.earnedAt(),
                  source.taskPeriod(),
                  source.attempt(),
                  source.points(),
                  source.waiver(),
                  source.summary(),
                  source.validUntil()));
      case AccountEvent.CompletionRevoked(Completion source, _) ->
          Stream.of(
              new TaskRevoked(
                  user,
                  source.taskPeriod(),
                  source.attempt(),
                  source.earnedAt(),
                  source.points(),
                  source.revocation().orElseThrow()));
      case AccountEvent.PointsChanged(
              LedgerEntry(Posting source, Instant at, Balance balanceAfter)) ->
          Stream.of(
              new PointsChanged(
                  user,
                  at,
                  source.amount(),
                  source.reason(),
                  source.task().map(TaskId::key),
                  source.reversedEntryNumber(),
                  balanceAfter));
      default -> Stream.empty();
    };
  }
}
