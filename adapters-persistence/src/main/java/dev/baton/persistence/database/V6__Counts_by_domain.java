package dev.baton.persistence.database;

import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.flywaydb.core.api.migration.BaseJavaMigration;
import org.flywaydb.core.api.migration.Context;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.stereotype.Component;

/**
 * Splits the daily counts by tenant, based on the completions that still exist. The remainder
 * belongs to erased users and is stored without a tenant. It is a Java migration because dates
 * depend on {@code baton.zone}, which the two databases would interpret differently.
 */
@Component
class V6__Counts_by_domain extends BaseJavaMigration {
  private static final String NO_TENANT = "";
  private static final int PAGE_SIZE = 5000;

  private final ZoneId defaultZone;

  V6__Counts_by_domain(ZoneId defaultZone) {
    this.defaultZone = defaultZone;
  }

  private record TaskDay(String task, LocalDate day) {}

  @Override
  public void migrate(Context flyway) {
    JdbcTemplate jdbc =
        new JdbcTemplate(new SingleConnectionDataSource(flyway.getConnection(), true));
    jdbc.update("delete from domain_counts");
    Map<TaskDay, Map<String, Long>> counts = new HashMap<>();
    jdbc.query(
        "select task_key, counted_on, completions from daily_counts",
        (RowCallbackHandler)
            row ->
                counts
                    .computeIfAbsent(
                        new TaskDay(row.getString(1), row.getObject(2, LocalDate.class)),
                        key -> new HashMap<>())
                    .merge(NO_TENANT, row.getLong(3), Long::sum));
    for (List<Long> ids = List.of(Long.MIN_VALUE); !ids.isEmpty(); ) {
      ids =
          jdbc.query(
              """
              select c.id, c.task_key, c.completed_at, a.domain_id from completions c
              left join accounts a on a.id = c.account_id where c.id > ? order by c.id limit ?
              """,
              (row, rowNumber) -> {
                LocalDate day =
                    LocalDate.ofInstant(
                        row.getObject(3, OffsetDateTime.class).toInstant(), defaultZone);
                Map<String, Long> countsOfDay =
                    counts.computeIfAbsent(
                        new TaskDay(row.getString(2), day), key -> new HashMap<>());
                countsOfDay.merge(row.getString(4), 1L, Long::sum);
                countsOfDay.computeIfPresent(
                    NO_TENANT, (key, remaining) -> remaining > 1 ? remaining - 1 : null);
                return row.getLong(1);
              },
              ids.get(ids.size() - 1),
              PAGE_SIZE);
    }
    List<Object[]> rows = new ArrayList<>();
    counts.forEach((day, countsByTenant) ->
        countsByTenant.forEach(
            (tenantId, count) -> rows.add(new Object[] {day.task, day.day, tenantId, count})));
    jdbc.batchUpdate("insert into domain_counts values (?, ?, ?, 0, ?)", rows);
  }
}
