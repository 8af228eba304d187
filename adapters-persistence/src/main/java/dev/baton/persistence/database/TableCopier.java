package dev.baton.persistence.database;

import static java.util.Objects.requireNonNull;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;

/** Streams the rows of one table from {@code source} to {@code target}, and logs the progress. */
final class TableCopier implements RowCallbackHandler {
  private static final Logger log = LoggerFactory.getLogger(TableCopier.class);
  private static final int BATCH_SIZE = 1000;
  private static final int LOG_INTERVAL_ROWS = 100_000;

  private final String table;
  private final JdbcTemplate source;
  private final JdbcTemplate target;
  private final List<String> columns;
  private final long totalCount;
  private final List<@Nullable Object[]> batch = new ArrayList<>();
  private long copiedCount;

  TableCopier(String table, JdbcTemplate source, JdbcTemplate target) {
    this.table = table;
    this.source = source;
    this.target = target;
    this.columns =
        List.of(
            target
                .queryForRowSet("select * from " + table + " limit 0")
                .getMetaData()
                .getColumnNames());
    this.totalCount =
        requireNonNull(source.queryForObject("select count(*) from " + table, Long.class));
  }

  void copyRows() {
    source.query("select " + String.join(", ", columns) + " from " + table, this);
    flushBatch();
  }

  @Override
  public void processRow(ResultSet row) throws SQLException {
    @Nullable Object[] values = new Object[columns.size()];
    for (int i = 0; i < values.length; i++) {
      // A java.sql.Date would be converted through the JVM's default time zone.
      values[i] =
          row.getMetaData().getColumnType(i + 1) == Types.DATE
              ? row.getObject(i + 1, LocalDate.class)
              : row.getObject(i + 1);
    }
    batch.add(values);
    if (batch.size() == BATCH_SIZE) {
      flushBatch();
    }
  }

  private void flushBatch() {
    target.batchUpdate(
        "insert into %s values (%s)"
            .formatted(table, String.join(", ", Collections.nCopies(columns.size(), "?"))),
        batch);
    copiedCount += batch.size();
    if (batch.size() < BATCH_SIZE
        || (copiedCount % LOG_INTERVAL_ROWS == 0 && copiedCount < totalCount)) {
      log.info("{}: {} of {} rows", table, copiedCount, totalCount);
    }
    batch.clear();
  }
}
