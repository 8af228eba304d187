package dev.baton.domain.account;

import dev.baton.domain.evidence.Spans;
import java.util.List;

/**
 * Within an exclusive group, each instant is credited to one task period: the one that saves it
 * first.
 */
final class ExclusiveGroupPolicy {
  private ExclusiveGroupPolicy() {}

  /**
   * Returns the new time of {@code update} that is already credited to other task periods of its
   * group.
   */
  static List<AccountEvent.TimeOverlapped> findOverlaps(
      AccountSnapshot account, ProgressUpdate update, TaskProgress saved) {
    Spans newTime = update.evidence().time().minus(saved.evidence().time());
    return account
        .streamProgress(account.catalog().getGraph().getExclusiveGroup(update.task()))
        .filter(other -> !other.taskPeriod().equals(update.taskPeriod()))
        .map(other ->
            new AccountEvent.TimeOverlapped(
                other.taskPeriod().task().key(), newTime.intersection(other.evidence().time())))
        .filter(overlap -> !overlap.time().isEmpty())
        .toList();
  }
}
