package dev.baton.domain.task;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;

/**
 * The earlier definitions of a task that are still needed: by a period that ended under one, by a
 * tenant that lost the task, or by an edit that is not yet applied to every account.
 *
 * @param createdByEdit the number of the edit that created the task
 * @param versions oldest first
 * @param countsFrom nothing earlier counts, because a deleted task with the same key could pay for
 *     it. A {@link TaskCatalog} derives it for its tenant
 */
public record TaskHistory(
    long createdByEdit, List<Version> versions, Optional<Deletion> deletion, Instant countsFrom) {
  public static final TaskHistory NONE = new TaskHistory(0, List.of());

  /**
   * The edit that deleted a task.
   *
   * @param paidUntil the time of the deletion, or the epoch if no user holds a completion of the
   *     task
   */
  public record Deletion(long editNumber, Instant paidUntil) {}

  /** A definition that was in force until the edit {@code supersededByEdit}. */
  public record Version(
      TaskDefinition definition,
      int evidenceVersion,
      long supersededByEdit,
      Instant supersededAt) {}

  public TaskHistory {
    versions = List.copyOf(versions);
  }

  public TaskHistory(long createdByEdit, List<Version> versions) {
    this(createdByEdit, versions, Optional.empty(), Instant.EPOCH);
  }

  long getLastEditNumber() {
    return deletion
        .map(Deletion::editNumber)
        .orElse(
            versions.isEmpty()
                ? createdByEdit
                : Math.max(createdByEdit, versions.getLast().supersededByEdit()));
  }

  /** Returns the history that the version at {@code index} had while it was in force. */
  TaskHistory truncate(int index) {
    return new TaskHistory(createdByEdit, versions.subList(0, index), Optional.empty(), countsFrom);
  }

  /**
   * Returns the index of the version that governs a period, or the number of versions if {@code
   * current} does. An edit applies to a period only if it is made before {@code periodEnd}, and
   * while the task has not closed under the old or the new definition.
   */
  int findIndexForPeriod(TaskDefinition current, Instant periodEnd) {
    int governing = 0;
    for (int index = 0;
        index < versions.size() && versions.get(index).supersededAt().isBefore(periodEnd);
        index++) {
      Instant editedAt = versions.get(index).supersededAt();
      if (editedAt.isBefore(getDefinition(governing, current).window().closesAt())
          || editedAt.isBefore(getDefinition(index + 1, current).window().closesAt())) {
        governing = index + 1;
      }
    }
    return governing;
  }

  /**
   * Appends {@code superseded}, and drops the versions that nothing needs any more.
   *
   * @param oldestPendingEdit the number of the oldest edit that is not applied to every account
   * @param isSamePeriod whether two instants lie in one period of the task for every user
   */
  TaskHistory append(
      Version superseded, long oldestPendingEdit, BiPredicate<Instant, Instant> isSamePeriod) {
    List<Version> retained = new ArrayList<>();
    for (int index = 0; index < versions.size(); index++) {
      Version version = versions.get(index);
      TaskDefinition old = version.definition();
      TaskDefinition next = getDefinition(index + 1, superseded.definition());
      int nextEvidenceVersion =
          index + 1 < versions.size()
              ? versions.get(index + 1).evidenceVersion()
              : superseded.evidenceVersion();
      Instant inForceFrom = retained.isEmpty() ? Instant.EPOCH : retained.getLast().supersededAt();
      boolean periodEnded =
          !isSamePeriod.test(inForceFrom, version.supersededAt())
              || !old.window().contains(version.supersededAt());
      if (version.supersededByEdit() >= oldestPendingEdit
          || !old.allowedTenants().equals(next.allowedTenants())
          || !old.constraints().prerequisites().equals(next.constraints().prerequisites())
          || (periodEnded
              && (!old.hasSameRulesAs(next) || version.evidenceVersion() != nextEvidenceVersion))) {
        retained.add(version);
      }
    }
    retained.add(superseded);
    return new TaskHistory(createdByEdit, retained, deletion, countsFrom);
  }

  private TaskDefinition getDefinition(int index, TaskDefinition current) {
    return index < versions.size() ? versions.get(index).definition() : current;
  }
}
