package dev.baton.persistence.task;

import dev.baton.domain.evaluator.EvaluatorRegistry;
import dev.baton.domain.task.AllowedTenants;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskDefinition;
import dev.baton.domain.task.TaskHistory;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.time.ZoneHistory;
import dev.baton.domain.time.ZoneSetting;
import dev.baton.persistence.common.ColumnCodec;
import jakarta.persistence.Column;
import jakarta.persistence.MappedSuperclass;
import java.time.ZoneId;
import java.util.List;

/** The columns that hold one definition of a task, current or superseded. */
@MappedSuperclass
abstract class TaskDefinitionColumns {
  private String definition = "";

  @Column(name = "zones")
  private String zoneHistory = "";

  @Column(name = "domains")
  private String tenantIds = "";

  private boolean enabled;

  @Column(name = "edition")
  private int evidenceVersion;

  void copyDefinitionFrom(TaskDefinitionColumns other) {
    definition = other.definition;
    zoneHistory = other.zoneHistory;
    tenantIds = other.tenantIds;
    enabled = other.enabled;
    evidenceVersion = other.evidenceVersion;
  }

  void storeDefinition(Task task) {
    tenantIds = ColumnCodec.JSON.writeValueAsString(task.definition().allowedTenants().tenantIds());
    enabled = task.definition().enabled();
    if (task.isDeleted()) {
      definition = "";
    }
    // A definition that this node cannot use is left unchanged, for a release that can use it.
    if (task.definition().configuredEvaluator().findProblem().isEmpty()) {
      definition = StoredDefinition.serialize(task.definition());
      zoneHistory = ColumnCodec.formatZones(task.zoneHistory());
      evidenceVersion = task.evidenceVersion();
    }
  }

  /** Returns an unusable task, instead of throwing, if the definition cannot be read. */
  Task readTask(
      TaskId id,
      Task.Owner owner,
      TaskHistory history,
      EvaluatorRegistry evaluators,
      ZoneId defaultZone) {
    AllowedTenants allowedTenants =
        new AllowedTenants(List.of(ColumnCodec.JSON.readValue(tenantIds, String[].class)));
    try {
      ZoneHistory zones = ColumnCodec.parseZones(zoneHistory, defaultZone);
      return new Task(
          id,
          history.deletion().isPresent()
              ? TaskDefinition.createPlaceholder(
                  id.key(), false, allowedTenants, TaskDefinition.DELETED_PROBLEM)
              : StoredDefinition.deserialize(definition)
                  .toDefinition(
                      id.key(), zones.getLatestZone(), enabled, allowedTenants, evaluators),
          owner,
          zones,
          evidenceVersion,
          history);
    } catch (RuntimeException failure) {
      return new Task(
          id,
          TaskDefinition.createPlaceholder(
              id.key(),
              enabled,
              allowedTenants,
              "Its stored form cannot be read: " + failure.getMessage()),
          owner,
          ZoneHistory.of(defaultZone, ZoneSetting.DEFAULT),
          evidenceVersion,
          history);
    }
  }
}
