package dev.baton.domain.account;

import dev.baton.domain.task.CaseId;
import dev.baton.domain.task.TaskPeriod;
import java.time.Instant;
import java.util.List;

/** One contiguous span of saved time, and the case that it was spent on. */
public record CreditedSpan(TaskPeriod taskPeriod, CaseId caseId, Instant from, Instant to) {
  /**
   * Returns the spans that {@code update} adds to {@code before}. Each instant is therefore stored
   * once, under the first case that saved it.
   */
  static List<CreditedSpan> listAddedSpans(ProgressUpdate update, TaskProgress before) {

    return update.evidence().time().minus(before.evidence().time()).list().stream()
        .map(span ->
            new CreditedSpan(
                before.taskPeriod(),
                update.caseId(),
                Instant.ofEpochMilli(span.from()),
                Instant.ofEpochMilli(span.to())))
        .toList();
  }
}
