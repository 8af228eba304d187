package dev.baton.web.in.task;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.baton.application.model.TaskFields;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.TaskProgress;
import dev.baton.domain.account.TaskStatus;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evidence.Span;
import dev.baton.domain.task.CaseId;
import dev.baton.domain.task.TaskDefinition;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.time.Cadence;
import dev.baton.web.in.http.Json;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A task with a user's progress in one period. */
public record TaskResponse(
    String taskKey,
    String title,
    String evaluator,
    Cadence period,
    LocalDate periodStart,
    long pointsHint,
    Optional<Long> points,
    boolean open,
    List<String> lockedBy,
    String todayStatus,
    long elapsedSeconds,
    Progress progress,
    Optional<Instant> completedAt,
    Optional<Instant> earnedAt,
    boolean waived,
    boolean imported,
    int attempt,
    long completionCount,
    Optional<Instant> validUntil,
    Optional<Instant> renewsAt,
    @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<Long> completionsLeft,
    Optional<Instant> resetsAt,
    Optional<Instant> opensAt,
    Optional<Instant> closesAt,
    List<String> cases,
    Optional<Integer> position,
    @JsonRawValue String meta,
    @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<PartsResponse> parts,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<PresenceCheckResponse> checks,
    @JsonAnyGetter Map<String, Object> settings) {

  record PartsResponse(long length, List<Span> spans) {}

  public static TaskResponse of(TaskStatus status) {
    TaskDefinition task = status.task().definition();
    TaskProgress taskProgress = status.taskProgress();
    Map<String, Object> settings = new LinkedHashMap<>(task.getSettings());
    settings.putAll(TaskFields.of(task.completionLimits()));
    return new TaskResponse(
        task.key().value(),
        task.title(),
        task.configuredEvaluator().name(),
        task.cadence(),
        taskProgress.taskPeriod().periodStart(),
        task.points(),
        taskProgress.completion().map(Completion::points),
        status.open(),
        status.lockedBy().stream().map(TaskKey::value).toList(),
        Json.formatEnum(taskProgress.getCompletionStatus()),
        taskProgress.evidence().totals().time().toSeconds(),
        status.progress(),
        taskProgress.completion().map(Completion::at),
        taskProgress.completion().map(Completion::earnedAt),
        taskProgress.isWaived(),
        taskProgress.isImported(),
        taskProgress.attempt().number(),
        taskProgress.streamCompletions().count(),
        taskProgress.findValidUntil(),
        taskProgress.attempt().findNextRenewal(),
        status.completionsLeft(),
        status.resetsAt(),
        task.window().findOpensAt(),
        task.window().findClosesAt(),
        task.cases().stream().map(CaseId::value).toList(),
        task.displayOptions().position(),
        task.displayOptions().meta().orElse("{}"),
        status.parts().map(parts -> new PartsResponse(parts.length(), parts.spans().list())),
        PresenceCheckResponse.of(status),
        settings);
  }
}
