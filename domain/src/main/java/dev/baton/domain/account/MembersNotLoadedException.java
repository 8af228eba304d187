package dev.baton.domain.account;

import dev.baton.domain.task.AccountFetchPlanner;
import dev.baton.domain.task.TaskId;

/**
 * A composite has to be evaluated from all of its members. The operation can be repeated with
 * {@link AccountFetchPlanner#withAllMembers}.
 */
public final class MembersNotLoadedException extends RuntimeException {
  MembersNotLoadedException(TaskId composite) {
    super("The members of the task '" + composite + "' were not loaded.", null, false, false);
  }
}
