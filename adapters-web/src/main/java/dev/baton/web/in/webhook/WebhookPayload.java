package dev.baton.web.in.webhook;

import dev.baton.application.webhook.WebhookEvent;
import dev.baton.domain.account.UserId;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;

/** The JSON payload of a webhook event. Receivers depend on these field names. */
public record WebhookPayload(String type, Instant timestamp, Map<String, Object> data) {
  public static WebhookPayload of(WebhookEvent webhookEvent) {
    return switch (webhookEvent) {
      case WebhookEvent.TaskCompleted completed ->
          new WebhookPayload("task.completed", completed.at(), mapCompletion(completed));
      case WebhookEvent.TaskRevoked revoked ->
          new WebhookPayload("task.revoked", revoked.at(), mapRevocation(revoked));
      case WebhookEvent.PointsChanged changed ->
          new WebhookPayload("points.changed", changed.at(), mapPointsChange(changed));
    };
  }

  private static Map<String, Object> mapCompletion(WebhookEvent.TaskCompleted completed) {
    Map<String, Object> data = mapUser(completed.user());
    data.put("task_key", completed.taskPeriod().task().key().value());
    data.put("period_start", completed.taskPeriod().periodStart());
    data.put("attempt", completed.attempt());
    data.put("completed_at", completed.at());
    data.put("earned_at", completed.earnedAt());
    completed.validUntil().ifPresent(expiry -> data.put("valid_until", expiry));
    data.put("points", completed.points());
    completed.summary().findWaivedCount().ifPresent(count -> data.put("waived_count", count));
    data.put("waived", completed.waiverReason().isPresent());
    data.put("title", completed.summary().title());
    data.put("time_ms", completed.summary().time().toMillis());
    if (completed.summary().importedCount() > 0
        || completed.summary().importedTime().isPositive()) {
      data.put("imported_count", completed.summary().importedCount());
      data.put("imported_ms", completed.summary().importedTime().toMillis());
    }
    completed.waiverReason().ifPresent(reason -> data.put("reason", reason));
    return data;
  }

  private static Map<String, Object> mapRevocation(WebhookEvent.TaskRevoked revoked) {
    Map<String, Object> data = mapUser(revoked.user());
    data.put("task_key", revoked.taskPeriod().task().key().value());
    data.put("period_start", revoked.taskPeriod().periodStart());
    data.put("attempt", revoked.attempt());
    data.put("earned_at", revoked.earnedAt());
    data.put("points", revoked.points());
    data.put("revoked_at", revoked.at());
    data.put("reason", revoked.revocation().reason());
    data.put("origin_task_key", revoked.revocation().origin().value());
    data.put("reversed_points", revoked.revocation().reversedPoints());
    data.put("shortfall", revoked.revocation().shortfall());
    return data;
  }

  private static Map<String, Object> mapPointsChange(WebhookEvent.PointsChanged changed) {
    Map<String, Object> data = mapUser(changed.user());
    data.put("entry", changed.balanceAfter().entryCount());
    data.put("amount", changed.amount());
    data.put("reason", changed.reason());
    changed.task().ifPresent(task -> data.put("task_key", task.value()));
    changed.reverses().ifPresent(entry -> data.put("reverses", entry));
    data.put("balance", changed.balanceAfter().points());
    data.put("lifetime", changed.balanceAfter().lifetimePoints());
    return data;
  }

  private static Map<String, Object> mapUser(UserId user) {
    return new TreeMap<>(Map.of("domain_id", user.tenantId(), "iam_id", user.iamId()));
  }
}
