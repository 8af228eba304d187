package dev.baton.web.in.routing;

import static dev.baton.web.in.routing.QueryParameterValidator.restrictQuery;

import dev.baton.web.in.points.PointsAdjustmentHandler;
import dev.baton.web.in.report.CalendarHandler;
import dev.baton.web.in.report.ExportHandler;
import dev.baton.web.in.report.ReportHandler;
import dev.baton.web.in.security.ApiKeyHandler;
import dev.baton.web.in.task.EventAndWaiverHandler;
import dev.baton.web.in.task.ImportHandler;
import dev.baton.web.in.task.ReevaluationHandler;
import dev.baton.web.in.task.RevocationHandler;
import dev.baton.web.in.task.TaskBatchHandler;
import dev.baton.web.in.task.TaskDefinitionHandler;
import dev.baton.web.in.user.ErasureHandler;
import dev.baton.web.in.user.UserHandler;
import dev.baton.web.in.webhook.WebhookDeliveryHandler;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;

/** The routes that require an API key, each with the query parameters that it accepts. */
@Configuration(proxyBeanMethods = false)
class AdminApiRouter {
  @Bean
  @Order(2)
  RouterFunction<ServerResponse> adminRoutes(
      TaskDefinitionHandler tasks,
      TaskBatchHandler taskBatches,
      ReevaluationHandler reevaluations,
      UserHandler users,
      ErasureHandler erasure,
      PointsAdjustmentHandler points,
      EventAndWaiverHandler events,
      RevocationHandler revocations,
      ImportHandler imports,
      ReportHandler reports,
      CalendarHandler calendar,
      ExportHandler exports,
      WebhookDeliveryHandler webhooks,
      ApiKeyHandler keys) {
    return RouterFunctions.route()
        // Tasks
        .GET("/api/admin/tasks", restrictQuery(tasks::listTasks, "cursor", "limit", "domain_id"))
        .PUT("/api/admin/tasks", restrictQuery(taskBatches::putTasks, "dry_run", "domain_id"))
        .GET("/api/admin/tasks/{key}", restrictQuery(tasks::getTask, "domain_id"))
        .PUT("/api/admin/tasks/{key}", restrictQuery(tasks::putTask, "domain_id"))
        .DELETE("/api/admin/tasks/{key}", restrictQuery(tasks::deleteTask, "domain_id"))
        .GET("/api/admin/evaluators", restrictQuery(tasks::listEvaluators, "cursor", "limit"))
        .GET(
            "/api/admin/reevaluations",
            restrictQuery(reevaluations::listReevaluations, "cursor", "limit", "domain_id"))
        // Users
        .GET(
            "/api/admin/users",
            restrictQuery(users::listUsers, "cursor", "limit", "domain_id", "iam_id"))
        .GET(
            "/api/admin/users/{iam_id}",
            restrictQuery(users::getUserRecord, "domain_id", "iam_id", "limit"))
        .GET(
            "/api/admin/users/{iam_id}/progress",
            restrictQuery(users::listProgress, "domain_id", "iam_id", "cursor", "limit"))
        .GET(
            "/api/admin/users/{iam_id}/spans",
            restrictQuery(
                users::listSpans,
                "domain_id",
                "iam_id",
                "cursor",
                "limit",
                "task_key",
                "period_start"))
        .GET(
            "/api/admin/users/{iam_id}/completions",
            restrictQuery(
                users::listCompletions, "domain_id", "iam_id", "cursor", "limit", "task_key"))
        .GET(
            "/api/admin/users/{iam_id}/ledger",
            restrictQuery(
                users::listLedgerEntries,
                "domain_id",
                "iam_id",
                "cursor",
                "limit",
                "idempotency_key"))
        .POST(
            "/api/admin/users/{iam_id}/points",
            restrictQuery(points::adjustPoints, "domain_id", "iam_id"))
        .POST(
            "/api/admin/users/{iam_id}/ledger/{entry}/reversal",
            restrictQuery(points::reverseEntry, "domain_id", "iam_id"))
        .POST(
            "/api/admin/users/{iam_id}/waivers",
            restrictQuery(events::waiveTask, "domain_id", "iam_id"))
        .POST(
            "/api/admin/users/{iam_id}/revocations",
            restrictQuery(revocations::revokeCompletion, "domain_id", "iam_id"))
        .POST("/api/admin/imports", restrictQuery(imports::importCompletions, "domain_id"))
        .POST("/api/admin/events", restrictQuery(events::recordEvent, "domain_id"))
        .DELETE(
            "/api/admin/users/{iam_id}", restrictQuery(erasure::eraseUser, "domain_id", "iam_id"))
        .DELETE("/api/admin/domains/{domain_id}", restrictQuery(erasure::eraseTenant))
        // Reports
        .GET(
            "/api/admin/tasks/{key}/progress",
            restrictQuery(
                reports::listProgress,
                "cursor",
                "limit",
                "status",
                "period_start",
                "expires_from",
                "expires_to",
                "domain_id"))
        .GET(
            "/api/admin/tasks/{key}/completions-per-day",
            restrictQuery(reports::listCompletionsPerDay, "days", "domain_id", "cursor", "limit"))
        .GET(
            "/api/admin/actions",
            restrictQuery(
                reports::listAuditEntries,
                "cursor",
                "limit",
                "from",
                "to",
                "task_key",
                "domain_id",
                "iam_id"))
        .GET("/api/admin/calendar", restrictQuery(calendar::getCalendar))
        .GET(
            "/api/admin/users/{iam_id}/period",
            restrictQuery(calendar::getPeriod, "domain_id", "iam_id", "task_key", "at"))
        .GET(
            "/api/admin/exports/completions.csv",
            restrictQuery(
                exports::exportCompletions,
                "from",
                "to",
                "earned_from",
                "earned_to",
                "task_key",
                "domain_id"))
        .GET(
            "/api/admin/exports/time.csv",
            restrictQuery(exports::exportTime, "from", "to", "task_key", "domain_id"))
        .GET(
            "/api/admin/exports/hours.csv",
            restrictQuery(exports::exportHours, "from", "to", "domain_id"))
        .GET(
            "/api/admin/exports/ledger.csv",
            restrictQuery(exports::exportLedger, "from", "to", "task_key", "domain_id"))
        .GET(
            "/api/admin/exports/progress.csv",
            restrictQuery(
                exports::exportProgress,
                "task_key",
                "status",
                "period_start",
                "expires_from",
                "expires_to",
                "domain_id"))
        .GET(
            "/api/admin/exports/checks.csv",
            restrictQuery(exports::exportPresenceChecks, "from", "to", "task_key", "domain_id"))
        .GET(
            "/api/admin/exports/actions.csv",
            restrictQuery(
                exports::exportAuditEntries, "from", "to", "task_key", "domain_id", "iam_id"))
        // Webhooks and keys
        .GET(
            "/api/admin/webhooks/endpoints",
            restrictQuery(webhooks::listEndpoints, "domain_id", "cursor", "limit"))
        .GET(
            "/api/admin/webhooks/failures",
            restrictQuery(webhooks::listFailedDeliveries, "cursor", "limit", "domain_id"))
        .POST("/api/admin/webhooks/failures/{id}/retries", restrictQuery(webhooks::retryDelivery))
        .DELETE("/api/admin/webhooks/failures/{id}", restrictQuery(webhooks::dismissDelivery))
        .GET("/api/admin/key", restrictQuery(keys::getCurrentKey))
        .build();
  }
}
