package dev.baton.persistence.database;

import dev.baton.persistence.common.ColumnCodec;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.flywaydb.core.api.migration.BaseJavaMigration;
import org.flywaydb.core.api.migration.Context;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.stereotype.Component;

/**
 * Reconstructs each task's history, as far as possible, from the audit log and the progress
 * records, and queues the job that re-evaluates every account. It is a Java migration because it
 * reads and writes JSON.
 */
@Component
class V11__Task_history extends BaseJavaMigration {
  private static final long BEFORE_UPGRADE_EDIT = 0;
  private static final long UPGRADE_EDIT = 1;

  private record StoredTask(String key, List<String> tenantIds, boolean isDerived) {}

  private record TaskAuditEntry(
      long id, boolean isCreation, OffsetDateTime at, Optional<String> tenantId) {}

  @Override
  public void migrate(Context flyway) {
    JdbcTemplate jdbc =
        new JdbcTemplate(new SingleConnectionDataSource(flyway.getConnection(), true));
    Map<String, List<TaskAuditEntry>> auditEntries = new HashMap<>();
    jdbc.query(
        "select task_key, id, kind, acted_at, domain_id from actions where kind in ('TASK_CREATED',"
            + " 'TASK_EDITED') order by acted_at, id",
        (RowCallbackHandler)
            row ->
                auditEntries
                    .computeIfAbsent(row.getString(1), _ -> new ArrayList<>())
                    .add(
                        new TaskAuditEntry(
                            row.getLong(2),
                            row.getString(3).equals("TASK_CREATED"),
                            row.getObject(4, OffsetDateTime.class),
                            Optional.ofNullable(row.getString(5)))));
    List<StoredTask> tasks =
        jdbc.query(
            "select task_key, domains, definition from tasks",
            (row, _) ->
                new StoredTask(
                    row.getString(1),
                    List.of(ColumnCodec.JSON.readValue(row.getString(2), String[].class)),
                    row.getString(3).contains("\"of\":")));
    tasks.forEach(
        task -> hideSharingFromTenants(jdbc, task, auditEntries.getOrDefault(task.key, List.of())));

    OffsetDateTime lastStartedAt =
        jdbc.queryForObject("select max(begun_at) from standings", OffsetDateTime.class);
    if (lastStartedAt == null || tasks.isEmpty()) {
      return;
    }
    // The repair is dated by the data, so its result does not depend on when the upgrade is run.
    OffsetDateTime lastActivityAt =
        auditEntries.values().stream()
            .map(list -> list.getLast().at)
            .reduce(lastStartedAt, BinaryOperator.maxBy(OffsetDateTime.timeLineOrder()));
    for (StoredTask task : tasks) {
      addWithdrawnTenants(jdbc, task);
      // The rules before the last edit are unknown, so the periods that had ended by then are left
      // as stored.
      List<TaskAuditEntry> taskEntries = auditEntries.getOrDefault(task.key, List.of());
      if (taskEntries.isEmpty() || !taskEntries.getLast().isCreation || task.isDerived) {
        addVersion(
            jdbc,
            task,
            UPGRADE_EDIT,
            taskEntries.isEmpty() ? lastActivityAt : taskEntries.getLast().at,
            task.tenantIds);
      }
    }
    jdbc.update(
        "insert into reevaluation_jobs (edit_number, edited_at, task_keys) values (?, ?, '[]')",
        UPGRADE_EDIT,
        lastActivityAt);
  }

  /** An edit next to a change of the task's tenants can have a reason that names another tenant. */
  private static void hideSharingFromTenants(
      JdbcTemplate jdbc, StoredTask task, List<TaskAuditEntry> auditEntries) {
    Optional<String> currentOwner =
        task.tenantIds.size() == 1 ? Optional.of(task.tenantIds.getFirst()) : Optional.empty();
    for (int index = 0; index < auditEntries.size(); index++) {
      TaskAuditEntry auditEntry = auditEntries.get(index);
      Optional<String> ownerBefore =
          index == 0 ? auditEntry.tenantId : auditEntries.get(index - 1).tenantId;
      Optional<String> ownerAfter =
          index + 1 < auditEntries.size() ? auditEntries.get(index + 1).tenantId : currentOwner;
      if (!auditEntry.isCreation
          && auditEntry.tenantId.isPresent()
          && !(auditEntry.tenantId.equals(ownerBefore) && auditEntry.tenantId.equals(ownerAfter))) {
        jdbc.update("update actions set domain_id = null where id = ?", auditEntry.id);
      }
    }
  }

  private static void addWithdrawnTenants(JdbcTemplate jdbc, StoredTask task) {
    if (task.tenantIds.isEmpty()) {
      return;
    }
    List<String> withdrawnTenantIds =
        jdbc
            .query(
                "select distinct a.domain_id from standings s left join accounts a on a.id ="
                    + " s.account_id where s.task_key = ?",
                (row, _) -> row.getString(1),
                task.key)
            .stream()
            .filter(tenantId -> !task.tenantIds.contains(tenantId))
            .toList();
    if (!withdrawnTenantIds.isEmpty()) {
      addVersion(
          jdbc,
          task,
          BEFORE_UPGRADE_EDIT,
          Instant.EPOCH.atOffset(ZoneOffset.UTC),
          withdrawnTenantIds);
    }
  }

  /**
   * Inserts a task version with evidence version 0, which invalidates no evidence, so an ended
   * period shows its stored progress.
   */
  private static void addVersion(
      JdbcTemplate jdbc,
      StoredTask task,
      long supersededByEdit,
      OffsetDateTime supersededAt,
      List<String> tenantIds) {
    jdbc.update(
        """
        insert into task_versions (task_key, superseded_by_edit, superseded_at, definition, zones, domains, enabled, edition)
        select task_key, ?, ?, definition, zones, ?, enabled, 0 from tasks where task_key = ?
        """,
        supersededByEdit,
        supersededAt,
        ColumnCodec.JSON.writeValueAsString(tenantIds),
        task.key);
  }
}
