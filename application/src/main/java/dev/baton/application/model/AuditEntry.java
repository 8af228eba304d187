package dev.baton.application.model;

import dev.baton.application.security.ApiKey;
import dev.baton.domain.TextValidator;
import dev.baton.domain.account.AccountEvent;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.UserId;
import dev.baton.domain.points.LedgerEntry;
import dev.baton.domain.points.Posting;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.task.TaskUpdate;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * An audit log entry for an operation of an API key. Erasing its user removes {@code iamId} and
 * {@code reason}.
 *
 * @param tenantId empty for a task that does not belong to exactly one tenant
 * @param points the points that a waiver paid, a revocation reversed, a ledger entry changed, or an
 *     edited task pays
 * @param changes what a task edit changed
 */
public record AuditEntry(
    Instant at,
    String keyName,
    Kind kind,
    Optional<String> tenantId,
    Optional<String> iamId,
    Optional<TaskKey> task,
    Optional<Long> entryNumber,
    Optional<Long> points,
    Optional<String> reason,
    List<FieldChange> changes) {
  /** The {@code keyName} of edits that come from the tasks file. */
  public static final String TASKS_FILE_KEY_NAME = "tasks-file";

  /** The type of operation. The constant names are stored in the database. */
  public enum Kind {
    TASK_CREATED,
    TASK_EDITED,
    TASK_DELETED,
    TASK_WAIVED,
    TASK_REVOKED,
    TASK_IMPORTED,
    POINTS_CHANGED,
    POINTS_REVERSED,
    USER_ERASED,
    DOMAIN_ERASED
  }

  public AuditEntry {
    reason.ifPresent(text -> TextValidator.requireValid("reason", text, Posting.MAX_REASON_BYTES));
  }

  /**
   * Creates the entry for a task edit. It has a {@code tenantId} only if the task belongs to that
   * tenant alone both before and after the edit, because {@code reason} can name other tenants.
   */
  public static AuditEntry forTaskEdit(
      String keyName, TaskUpdate update, Optional<String> reason, Instant at) {
    Task task = update.after();
    Kind editKind = update.before().isPresent() ? Kind.TASK_EDITED : Kind.TASK_CREATED;
    return new AuditEntry(
        at,
        keyName,
        task.isDeleted() ? Kind.TASK_DELETED : editKind,
        task.findOwnerTenantId().filter(_ -> update.listOwners().size() == 1),
        Optional.empty(),
        Optional.of(task.getKey()),
        Optional.empty(),
        Optional.of(task.definition().points()).filter(_ -> !task.isDeleted()),
        reason,
        FieldChange.listOf(update));
  }

  /**
   * Returns the entries for the waivers, revocations, imports, adjustments and reversals among
   * {@code events}, which {@code key} caused. A revocation's entry has its points, so its reversal
   * gets none.
   */
  public static List<AuditEntry> forAccountEvents(
      ApiKey key, UserId user, List<AccountEvent> events) {
    boolean isRevocation =
        events.stream().anyMatch(AccountEvent.CompletionRevoked.class::isInstance);
    return events.stream()
        .filter(event -> !(isRevocation && event instanceof AccountEvent.PointsChanged))
        .flatMap(event -> forAccountEvent(key, user, event).stream())
        .toList();
  }

  private static Optional<AuditEntry> forAccountEvent(ApiKey key, UserId user, AccountEvent event) {
    return switch (event) {
      case AccountEvent.Completed(Completion completion, _) when completion.waiver().isPresent() ->
          Optional.of(
              forCompletion(
                  key,
                  Kind.TASK_WAIVED,
                  user,
                  completion,
                  completion.at(),
                  completion.points(),
                  completion.waiver().orElseThrow()));
      case AccountEvent.Completed(Completion completion, _) ->
          completion
              .imported()
              .map(origin ->
                  forCompletion(
                      key,
                      Kind.TASK_IMPORTED,
                      user,
                      completion,
                      completion.at(),
                      0,
                      origin.source()));
      case AccountEvent.CompletionRevoked(Completion completion, _) ->
          completion
              .revocation()
              .map(revocation ->
                  forCompletion(
                      key,
                      Kind.TASK_REVOKED,
                      user,
                      completion,
                      revocation.at(),
                      -revocation.reversedPoints(),
                      revocation.reason()));
      case AccountEvent.PointsChanged(LedgerEntry entry) when !entry.posting().isAward() ->
          Optional.of(forPosting(key, user, entry));
      default -> Optional.empty();
    };
  }

  private static AuditEntry forCompletion(
      ApiKey key,
      Kind kind,
      UserId user,
      Completion completion,
      Instant at,
      long points,
      String reason) {
    return new AuditEntry(
        at,
        key.name(),
        kind,
        Optional.of(user.tenantId()),
        Optional.of(user.iamId()),
        Optional.of(completion.taskPeriod().task().key()),
        Optional.empty(),
        Optional.of(points),
        Optional.of(reason),
        List.of());
  }

  private static AuditEntry forPosting(ApiKey key, UserId user, LedgerEntry entry) {
    Posting posting = entry.posting();
    return new AuditEntry(
        entry.at(),
        key.name(),
        posting.reversedEntryNumber().isPresent() ? Kind.POINTS_REVERSED : Kind.POINTS_CHANGED,
        Optional.of(user.tenantId()),
        Optional.of(user.iamId()),
        posting.task().map(TaskId::key),
        Optional.of(entry.getNumber()),
        Optional.of(posting.amount()),
        Optional.of(posting.reason()),
        List.of());
  }

  public static AuditEntry forErasure(
      ApiKey key, Kind kind, String tenantId, Optional<String> reason, Instant at) {
    return new AuditEntry(
        at,
        key.name(),
        kind,
        Optional.of(tenantId),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        reason,
        List.of());
  }
}
