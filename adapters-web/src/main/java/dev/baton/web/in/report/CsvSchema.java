package dev.baton.web.in.report;

import dev.baton.application.model.ReportRow;
import dev.baton.application.service.report.GetHoursUseCase;
import dev.baton.application.service.user.ListUsersUseCase;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.CreditedSpan;
import dev.baton.domain.account.Import;
import dev.baton.domain.account.Revocation;
import dev.baton.domain.account.TaskProgress;
import dev.baton.domain.account.TaskStatus;
import dev.baton.domain.points.LedgerEntry;
import dev.baton.web.in.http.Json;
import dev.baton.web.in.task.PresenceCheckResponse;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The columns and row mapper of one CSV export. An empty {@link Optional} is written as an empty
 * cell.
 */
record CsvSchema<T>(List<String> columns, Function<T, List<Object>> rowMapper) {

  static final CsvSchema<ReportRow<Completion>> COMPLETIONS =
      withUserColumns(
          List.of(
              "task_key",
              "period_start",
              "completed_at",
              "points",
              "waived",
              "reason",
              "evaluator",
              "settings",
              "earned_at",
              "waived_count",
              "attempt",
              "valid_until",
              "imported",
              "source",
              "imported_ms",
              "imported_count",
              "revoked_at",
              "revocation_reason"),
          completion ->
              List.of(
                  completion.taskPeriod().task().key().value(),
                  completion.taskPeriod().periodStart(),
                  completion.at(),
                  completion.points(),
                  completion.waiver().isPresent(),
                  completion.waiver(),
                  completion.evaluator(),
                  Json.MAPPER.writeValueAsString(completion.settings()),
                  completion.earnedAt(),
                  completion.findWaivedCount(),
                  completion.attempt(),
                  completion.validUntil(),
                  completion.imported().isPresent(),
                  completion.imported().map(Import::source),
                  completion.summary().importedTime().toMillis(),
                  completion.summary().importedCount(),
                  completion.revocation().map(Revocation::at),
                  completion.revocation().map(Revocation::reason)));

  static final CsvSchema<ReportRow<GetHoursUseCase.Hours>> HOURS =
      withUserColumns(
          List.of("measured_ms", "imported_ms"),
          hours -> List.of(hours.measured().toMillis(), hours.imported().toMillis()));

  static final CsvSchema<ReportRow<CreditedSpan>> TIME =
      withUserColumns(
          List.of("task_key", "period_start", "case_id", "from", "to", "duration_ms"),
          span ->
              List.of(
                  span.taskPeriod().task().key().value(),
                  span.taskPeriod().periodStart(),
                  span.caseId().value(),
                  span.from(),
                  span.to(),
                  Duration.between(span.from(), span.to()).toMillis()));

  static final CsvSchema<ReportRow<LedgerEntry>> LEDGER =
      withUserColumns(
          List.of("entry", "at", "amount", "balance", "reason", "task_key", "reverses"),
          entry ->
              List.of(
                  entry.getNumber(),
                  entry.at(),
                  entry.posting().amount(),
                  entry.balanceAfter().points(),
                  entry.posting().reason(),
                  entry.posting().task().map(id -> id.key().value()),
                  entry.posting().reversedEntryNumber()));

  static final CsvSchema<ReportRow<TaskStatus>> PROGRESS =
      withUserColumns(
          List.of(
              "task_key",
              "period_start",
              "status",
              "current",
              "target",
              "unit",
              "elapsed_seconds",
              "completed_at",
              "earned_at",
              "waived",
              "imported",
              "attempt",
              "completion_count",
              "valid_until"),
          status -> {
            TaskProgress taskProgress = status.taskProgress();
            return List.of(
                taskProgress.taskPeriod().task().key().value(),
                taskProgress.taskPeriod().periodStart(),
                Json.formatEnum(taskProgress.getCompletionStatus()),
                status.progress().current(),
                status.progress().target(),
                status.progress().unit(),
                taskProgress.evidence().totals().time().toSeconds(),
                taskProgress.completion().map(Completion::at),
                taskProgress.completion().map(Completion::earnedAt),
                taskProgress.isWaived(),
                taskProgress.isImported(),
                taskProgress.attempt().number(),
                taskProgress.streamCompletions().count(),
                taskProgress.findValidUntil());
          });

  static final CsvSchema<ReportRow<ListUsersUseCase.ReportedCheck>> PRESENCE_CHECKS =
      withUserColumns(
          List.of("task_key", "period_start", "asked_at", "expires_at", "answered_at", "status"),
          reported -> {
            PresenceCheckResponse check =
                PresenceCheckResponse.of(reported.check(), reported.asOf());
            return List.of(
                reported.taskPeriod().task().key().value(),
                reported.taskPeriod().periodStart(),
                check.askedAt(),
                check.expiresAt(),
                check.answeredAt(),
                check.status());
          });

  static final CsvSchema<AuditEntryResponse> AUDIT_ENTRIES =
      new CsvSchema<>(
          List.of(
              "domain_id",
              "iam_id",
              "at",
              "key",
              "action",
              "task_key",
              "entry",
              "points",
              "reason",
              "changes"),
          auditEntry ->
              List.of(
                  auditEntry.domainId(),
                  auditEntry.iamId(),
                  auditEntry.at(),
                  auditEntry.key(),
                  auditEntry.action(),
                  auditEntry.taskKey(),
                  auditEntry.entry(),
                  auditEntry.points(),
                  auditEntry.reason(),
                  auditEntry.changes().isEmpty()
                      ? ""
                      : Json.MAPPER.writeValueAsString(auditEntry.changes())));

  /** Creates a schema that has {@code domain_id} and {@code iam_id} before {@code columns}. */
  private static <T> CsvSchema<ReportRow<T>> withUserColumns(
      List<String> columns, Function<T, List<Object>> rowMapper) {
    return new CsvSchema<>(
        Stream.concat(Stream.of("domain_id", "iam_id"), columns.stream()).toList(),
        row ->
            Stream.concat(
                    Stream.of(row.user().tenantId(), row.user().iamId()),
                    rowMapper.apply(row.item()).stream())
                .toList());
  }
}
