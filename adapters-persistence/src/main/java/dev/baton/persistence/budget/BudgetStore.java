package dev.baton.persistence.budget;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.baton.domain.account.Account;
import dev.baton.domain.account.AccountEvent;
import dev.baton.domain.task.AccountFetchPlan;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskPeriod;
import dev.baton.persistence.database.Database;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.jdbc.core.namedparam.MapSqlParameterSource;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * Counts the completions against each task period's budget. An operation decides on a count that it
 * read without a lock, and this store enforces the limit when the account is saved. It never waits
 * for a counter: the operation runs again instead.
 */
@Component
public class BudgetStore {
  private static final String ADD_IF_UNLOCKED =
      """
      update budgets set used_count = used_count + :difference
      where task_key = :task and used_count + :difference <= :limit and period_start = (
        select period_start from budgets where task_key = :task and period_start = :period for update skip locked)
      """;

  /** A budget also covers the completions from before the task had it. */
  private static final String FROM_COUNTED_COMPLETIONS =
      """
      from standings s join completions c on c.account_id = s.account_id and c.period_start = s.period_start
        and c.task_key = s.task_key and c.attempt = s.attempt
      where s.task_key = :task and c.uses_budget
      """;

  private static final String INSERT_IF_ABSENT =
      "insert into budgets select :task, :period, (select count(*) "
          + FROM_COUNTED_COMPLETIONS
          + "and s.period_start = :period) where not exists"
          + " (select 1 from budgets where task_key = :task and period_start = :period) ";

  private static final String INSERT_OPEN_PERIODS =
      "insert into budgets select s.task_key, s.period_start, count(*) "
          + FROM_COUNTED_COMPLETIONS
          + "and s.period_start >= :since group by s.task_key, s.period_start";

  private final BudgetJpaRepository repository;
  private final NamedParameterJdbcTemplate jdbc;
  private final Database database;

  BudgetStore(BudgetJpaRepository repository, NamedParameterJdbcTemplate jdbc, Database database) {
    this.repository = repository;
    this.jdbc = jdbc;
    this.database = database;
  }

  /**
   * Returns the usage of the budgets that {@code fetchPlans} cover. It runs no statement if they
   * cover none.
   */
  public Map<TaskPeriod, Long> findUsage(List<AccountFetchPlan> fetchPlans) {
    Set<String> tasks = new HashSet<>();
    Set<LocalDate> periods = new HashSet<>();
    List<BudgetJpaRepository.Usage> rows = new ArrayList<>();
    for (AccountFetchPlan fetchPlan :
        fetchPlans.stream()
            .filter(candidate -> candidate.catalog().hasAnyBudget())
            .distinct()
            .toList()) {
      TaskCatalog catalog = fetchPlan.catalog();
      for (TaskPeriod taskPeriod : fetchPlan.taskPeriods()) {
        if (catalog.hasBudget(taskPeriod.task())) {
          tasks.add(taskPeriod.task().serialize());
          periods.add(taskPeriod.periodStart());
        }
      }
      Set<String> historyTasks =
          fetchPlan.historyRange().tasks().stream()
              .filter(catalog::hasBudget)
              .map(TaskId::serialize)
              .collect(toSet());
      if (!historyTasks.isEmpty()) {
        rows.addAll(repository.findUsageSince(historyTasks, fetchPlan.historyRange().since()));
      }
    }
    if (!tasks.isEmpty()) {
      rows.addAll(repository.findUsageOn(tasks, periods));
    }
    return rows.stream()
        .collect(
            toMap(
                row -> new TaskPeriod(TaskId.parse(row.taskKey()), row.periodStart()),
                BudgetJpaRepository.Usage::usedCount,
                (_, later) -> later));
  }

  /**
   * Applies all budget changes of {@code account}, or none if a counter is locked or would exceed
   * its limit. Call it before saving the account.
   */
  public boolean tryApplyChanges(Account account) {
    List<AccountEvent.BudgetUsageChanged> applied = new ArrayList<>();
    for (AccountEvent.BudgetUsageChanged change : listChanges(account)) {
      if (!tryAdd(change) && !(insertIfAbsent(change.taskPeriod()) && tryAdd(change))) {
        applied.forEach(this::revertChange);
        return false;
      }
      applied.add(change);
    }
    return true;
  }

  /** Undoes {@link #tryApplyChanges}, in the same transaction. */
  public void revertChanges(Account account) {
    listChanges(account).forEach(this::revertChange);
  }

  /**
   * Counts the completions in the open periods of {@code task}, which has just been given a budget,
   * so that users see what is left at once. The counters of an earlier budget are outdated, and
   * those of ended periods are created when they are needed.
   */
  public void resetCounters(Task task) {
    String key = task.id().serialize();
    LocalDate since =
        task.getCadence().startOf(LocalDate.ofInstant(task.getEditedAt(), ZoneOffset.MIN));
    repository.deleteByTask(key);
    jdbc.update(INSERT_OPEN_PERIODS, Map.of("task", key, "since", since));
  }

  private void revertChange(AccountEvent.BudgetUsageChanged change) {
    tryAdd(
        new AccountEvent.BudgetUsageChanged(
            change.taskPeriod(), -change.difference(), Long.MAX_VALUE));
  }

  private boolean tryAdd(AccountEvent.BudgetUsageChanged change) {
    return jdbc.update(
            ADD_IF_UNLOCKED,
            createParameters(change.taskPeriod())
                .addValue("difference", change.difference())
                .addValue("limit", change.difference() > 0 ? change.limit() : Long.MAX_VALUE))
        > 0;
  }

  private boolean insertIfAbsent(TaskPeriod taskPeriod) {
    return jdbc.update(
            INSERT_IF_ABSENT + database.getSkipConflictsClause(), createParameters(taskPeriod))
        > 0;
  }

  private static List<AccountEvent.BudgetUsageChanged> listChanges(Account account) {
    return AccountEvent.filterByType(account.getEvents(), AccountEvent.BudgetUsageChanged.class)
        .toList();
  }

  private static MapSqlParameterSource createParameters(TaskPeriod taskPeriod) {
    return new MapSqlParameterSource("task", taskPeriod.task().serialize())
        .addValue("period", taskPeriod.periodStart());
  }
}
