package dev.baton.web.in.report;

import static dev.baton.web.in.http.RequestParser.findTaskFilter;
import static dev.baton.web.in.http.RequestParser.findTenantId;

import dev.baton.application.model.ProgressFilter;
import dev.baton.application.model.ReportFilter;
import dev.baton.domain.Invalid;
import dev.baton.domain.account.CompletionStatus;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.time.TimeWindow;
import dev.baton.web.in.http.FieldValue;
import dev.baton.web.in.http.Fields;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Parses the filters in the query of a report or an export. */
@Component
class ReportFilterParser {

  private final ZoneId defaultZone;

  ReportFilterParser(ZoneId defaultZone) {
    this.defaultZone = defaultZone;
  }

  ReportFilter<TaskKey> parseReportFilter(Fields query) {
    return new ReportFilter<>(
        query.findField("from").map(value -> parseBound(value, 0)).orElse(Instant.EPOCH),
        query.findField("to").map(value -> parseBound(value, 1)).orElse(TimeWindow.NEVER),
        findTaskFilter(query),
        findTenantId(query));
  }

  ProgressFilter<TaskKey> parseProgressFilter(Optional<TaskKey> task, Fields query) {
    return new ProgressFilter<>(
        task,
        query.findField("period_start").map(FieldValue::asDate),
        query
            .findField("status")
            .map(status -> status.asEnum(CompletionStatus.class) == CompletionStatus.DONE),
        parseWindow(query, "expires"),
        findTenantId(query));
  }

  /** Parses the parameters {@code <prefix>_from} and {@code <prefix>_to}. */
  Optional<TimeWindow> parseWindow(Fields query, String prefix) {
    Optional<Instant> from = query.findField(prefix + "_from").map(value -> parseBound(value, 0));
    Optional<Instant> to = query.findField(prefix + "_to").map(value -> parseBound(value, 1));
    if (!from.orElse(Instant.EPOCH).isBefore(to.orElse(TimeWindow.NEVER))) {
      throw new Invalid(prefix + "_to", "must be later than " + prefix + "_from.");
    }
    return from.or(() -> to).map(_ -> TimeWindow.of(from, to));
  }

  /**
   * Parses an instant, or a date as the start of that day plus {@code dayOffset} days. An upper
   * bound uses offset 1 to include the whole day.
   */
  private Instant parseBound(FieldValue value, int dayOffset) {
    return value.isDate()
        ? value.asDate().plusDays(dayOffset).atStartOfDay(defaultZone).toInstant()
        : value.asInstant();
  }
}
