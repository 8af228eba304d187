package dev.baton.application.model;

import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.UserId;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskEdit;
import java.util.List;

/** A user, and the last edit that had been applied to their account when it was read. */
public record UserEditState(UserId user, long appliedEditNumber) {

  public static UserEditState of(AccountProfile profile) {
    return new UserEditState(profile.user(), profile.appliedEditNumber());
  }

  /** Returns the edits in {@code catalog} that affect the user's tenant and are not yet applied. */
  public List<TaskEdit> listPendingEdits(TaskCatalog catalog) {
    return catalog.forTenant(user.tenantId()).listPendingEdits(appliedEditNumber);
  }
}
