package dev.baton.persistence.outbox;

import dev.baton.application.webhook.WebhookEvent;
import dev.baton.domain.account.UserId;
import dev.baton.domain.points.Balance;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.task.TaskPeriod;
import dev.baton.persistence.common.ColumnCodec;
import dev.baton.persistence.common.StoredCompletionSummary;
import dev.baton.persistence.common.StoredRevocation;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;

/** The two-column format of a webhook event: its type, and its data as JSON. */
final class StoredWebhookEvent {
  private static final String TASK_COMPLETED_TYPE = "task.completed";
  private static final String TASK_REVOKED_TYPE = "task.revoked";
  private static final String POINTS_CHANGED_TYPE = "points.changed";

  private record TaskCompletedData(
      String domainId,
      String iamId,
      String taskKey,
      LocalDate periodStart,
      long earnedAt,
      long points,
      Optional<String> reason,
      StoredCompletionSummary tally,
      Optional<Integer> attempt,
      Optional<Long> validUntil) {}

  private record TaskRevokedData(
      String domainId,
      String iamId,
      String taskKey,
      LocalDate periodStart,
      int attempt,
      long earnedAt,
      long points,
      StoredRevocation revocation) {}

  private record PointsChangedData(
      String domainId,
      String iamId,
      long amount,
      String reason,
      Optional<String> taskKey,
      Optional<Long> reverses,
      long balance,
      long lifetime,
      long entry) {}

  private StoredWebhookEvent() {}

  static String getEventType(WebhookEvent webhookEvent) {
    return switch (webhookEvent) {
      case WebhookEvent.TaskCompleted _ -> TASK_COMPLETED_TYPE;
      case WebhookEvent.TaskRevoked _ -> TASK_REVOKED_TYPE;
      case WebhookEvent.PointsChanged _ -> POINTS_CHANGED_TYPE;
    };
  }

  static String serializeData(WebhookEvent webhookEvent) {
    String tenantId = webhookEvent.user().tenantId();
    String iamId = webhookEvent.user().iamId();
    return ColumnCodec.JSON.writeValueAsString(
        switch (webhookEvent) {
          case WebhookEvent.TaskCompleted payload ->
              new TaskCompletedData(
                  tenantId,
                  iamId,
                  payload.taskPeriod().task().serialize(),
                  payload.taskPeriod().periodStart(),
                  payload.earnedAt().toEpochMilli(),
                  payload.points(),
                  payload.waiverReason(),
                  StoredCompletionSummary.of(payload.summary()),
                  Optional.of(payload.attempt()),
                  payload.validUntil().map(Instant::toEpochMilli));
          case WebhookEvent.TaskRevoked payload ->
              new TaskRevokedData(
                  tenantId,
                  iamId,
                  payload.taskPeriod().task().serialize(),
                  payload.taskPeriod().periodStart(),
                  payload.attempt(),
                  payload.earnedAt().toEpochMilli(),
                  payload.points(),
                  StoredRevocation.of(payload.revocation()));
          case WebhookEvent.PointsChanged payload ->
              new PointsChangedData(
                  tenantId,
                  iamId,
                  payload.amount(),
                  payload.reason(),
                  payload.task().map(TaskKey::value),
                  payload.reverses(),
                  payload.balanceAfter().points(),
                  payload.balanceAfter().lifetimePoints(),
                  payload.balanceAfter().entryCount());
        });
  }

  static WebhookEvent deserialize(String type, String data, Instant at) {
    if (type.equals(TASK_COMPLETED_TYPE)) {
      TaskCompletedData payload = ColumnCodec.JSON.readValue(data, TaskCompletedData.class);
      TaskPeriod taskPeriod = new TaskPeriod(TaskId.parse(payload.taskKey), payload.periodStart);
      return new WebhookEvent.TaskCompleted(
          new UserId(payload.domainId, payload.iamId),
          at,
          Instant.ofEpochMilli(payload.earnedAt),
          taskPeriod,
          payload.attempt.orElse(1),
          payload.points,
          payload.reason,
          payload.tally.toSummary(),
          payload.validUntil.map(Instant::ofEpochMilli));
    }
    if (type.equals(TASK_REVOKED_TYPE)) {
      TaskRevokedData payload = ColumnCodec.JSON.readValue(data, TaskRevokedData.class);
      return new WebhookEvent.TaskRevoked(
          new UserId(payload.domainId, payload.iamId),
          new TaskPeriod(TaskId.parse(payload.taskKey), payload.periodStart),
          payload.attempt,
          Instant.ofEpochMilli(payload.earnedAt),
          payload.points,
          payload.revocation.toRevocation());
    }
    PointsChangedData payload = ColumnCodec.JSON.readValue(data, PointsChangedData.class);
    return new WebhookEvent.PointsChanged(
        new UserId(payload.domainId, payload.iamId),
        at,
        payload.amount,
        payload.reason,
        payload.taskKey.map(TaskKey::new),
        payload.reverses,
        new Balance(payload.balance, payload.lifetime, payload.entry));
  }
}
