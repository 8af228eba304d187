package dev.baton.persistence.account;

import dev.baton.domain.account.UserId;
import dev.baton.domain.task.AccountFetchPlan;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskPeriod;
import dev.baton.persistence.budget.BudgetStore;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Loads any number of accounts in one statement, together with the task progress in their fetch
 * plans and the catalog revision. A composite of recurring tasks requires a second statement, and
 * so does a budget.
 */
@Component
class AccountLoader {
  record LoadRequest(UserId user, AccountFetchPlan fetchPlan) {}

  record ResultRow(
      long revision,
      @Nullable AccountEntity account,
      @Nullable TaskProgressEntity progress,
      @Nullable CompletionEntity completion) {}

  record LoadResult(
      long revision, Map<UserId, LoadedAccount> accounts, Map<TaskPeriod, Long> budgetUsage) {
    Optional<LoadedAccount> findAccount(UserId user) {
      return Optional.ofNullable(accounts.get(user));
    }
  }

  private final AccountJpaRepository repository;
  private final BudgetStore budgets;

  AccountLoader(AccountJpaRepository repository, BudgetStore budgets) {
    this.budgets = budgets;
    this.repository = repository;
  }

  /**
   * Locks the accounts that no other transaction has locked, and returns their ids. Locking is a
   * separate statement, because a query's snapshot can be older than its locks.
   */
  Set<Long> lockAvailableAccounts(Collection<UserId> users) {

    return repository.lockAvailableAccounts(
        toArray(users, UserId::tenantId), toArray(users, UserId::iamId));
  }

  LoadResult loadAccounts(List<LoadRequest> requests) {
    QueryKeys listed = new QueryKeys();
    QueryKeys ranges = new QueryKeys();
    for (LoadRequest request : requests) {
      AccountFetchPlan fetchPlan = request.fetchPlan;
      fetchPlan.taskPeriods().forEach(taskPeriod -> listed.add(request.user, taskPeriod));
      if (fetchPlan.taskPeriods().isEmpty()) {
        listed.userDates.add(new UserDate(request.user, LocalDate.EPOCH));
      }
      fetchPlan
          .historyRange()
          .tasks()
          .forEach(task ->
              ranges.add(request.user, new TaskPeriod(task, fetchPlan.historyRange().since())));
    }
    List<ResultRow> rows = new ArrayList<>(listed.execute(repository::findProgressOn));
    rows.addAll(ranges.execute(repository::findProgressSince));
    Map<UserId, LoadedAccount> accounts = new HashMap<>();
    for (ResultRow row : rows) {
      AccountEntity entity = row.account;
      if (entity != null) {
        LoadedAccount account =
            accounts.computeIfAbsent(
                entity.getUserId(), _ -> new LoadedAccount(entity, new HashMap<>()));
        if (row.progress != null) {
          account
              .progressByPeriod()
              .computeIfAbsent(row.progress.getTaskPeriod(), _ -> new StoredAttempts())
              .addRow(new TaskProgressEntity.WithCompletion(row.progress, row.completion));
        }
      }
    }
    return new LoadResult(
        rows.getFirst().revision,
        accounts,
        budgets.findUsage(requests.stream().map(LoadRequest::fetchPlan).toList()));
  }

  private record UserDate(UserId user, LocalDate date) {}

  private interface ProgressQuery {
    List<ResultRow> execute(
        String[] tenantIds, String[] iamIds, LocalDate[] dates, String[] taskKeys);
  }

  /** Collects the parameters of a {@link ProgressQuery}. */
  private static final class QueryKeys {
    final Set<UserDate> userDates = new HashSet<>();
    private final Set<TaskId> tasks = new HashSet<>();

    void add(UserId user, TaskPeriod taskPeriod) {
      userDates.add(new UserDate(user, taskPeriod.periodStart()));
      tasks.add(taskPeriod.task());
    }

    List<ResultRow> execute(ProgressQuery query) {
      return userDates.isEmpty()
          ? List.of()
          : query.execute(
              toArray(userDates, key -> key.user.tenantId()),
              toArray(userDates, key -> key.user.iamId()),
              userDates.stream().map(UserDate::date).toArray(LocalDate[]::new),
              toArray(tasks, TaskId::serialize));
    }
  }

  private static <T> String[] toArray(Collection<T> values, Function<T, String> mapper) {
    return values.stream().map(mapper).toArray(String[]::new);
  }
}
