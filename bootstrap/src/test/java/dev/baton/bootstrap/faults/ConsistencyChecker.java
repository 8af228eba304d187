package dev.baton.bootstrap.faults;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import tools.jackson.databind.JsonNode;

/**
 * Compares the acknowledged writes and the received webhook events with the database tables. It
 * reads plain columns with SQL, and uses none of Baton's code.
 */
final class ConsistencyChecker {
  enum Fault {
    AWARD_LOST,
    AWARD_UNEARNED,
    AWARD_NOT_PAID_ONCE,
    TIME_LOST,
    TIME_DOUBLED,
    TIME_INVENTED,
    PROGRESS_DIFFERS,
    CHANGE_LOST,
    CHANGE_DOUBLED,
    BALANCE_DIFFERS,
    WEBHOOK_MISSING,
    WEBHOOK_UNFOUNDED
  }

  private static final String JOIN_ACCOUNTS = " t join accounts a on a.id = t.account_id";

  private final JdbcTemplate sql;
  private final AcknowledgedWrites acknowledged;
  private final Map<Fault, List<Object>> violations = new EnumMap<>(Fault.class);

  private ConsistencyChecker(JdbcTemplate sql, AcknowledgedWrites acknowledged) {
    this.sql = sql;
    this.acknowledged = acknowledged;
  }

  /** Returns the violations, grouped by fault type. */
  static Map<Fault, List<Object>> findViolations(
      JdbcTemplate sql, AcknowledgedWrites acknowledged, List<JsonNode> webhookEvents) {
    ConsistencyChecker checker = new ConsistencyChecker(sql, acknowledged);
    checker.checkAwards(checker.checkTime());
    checker.checkLedger();
    checker.checkWebhooks(webhookEvents);
    return checker.violations;
  }

  static Set<AcknowledgedWrites.Adjustment> loadAdjustments(JdbcTemplate sql) {
    return Set.copyOf(
        sql.query(
            "select iam_id, reason, amount from ledger" + JOIN_ACCOUNTS + " where task_key is null",
            (row, rowNumber) ->
                new AcknowledgedWrites.Adjustment(
                    row.getString(1), row.getString(2), row.getLong(3))));
  }

  /** Returns the stored milliseconds of each user and task. */
  private Map<AcknowledgedWrites.UserTask, Long> checkTime() {
    Map<AcknowledgedWrites.UserTask, List<AcknowledgedWrites.TimeSpan>> spans =
        sql
            .query(
                "select iam_id, task_key, starts_at, ends_at from stays"
                    + JOIN_ACCOUNTS
                    + " order by starts_at",
                (row, rowNumber) ->
                    new AcknowledgedWrites.TimeSpan(
                        new AcknowledgedWrites.UserTask(row.getString(1), row.getString(2)),
                        row.getTimestamp(3).getTime(),
                        row.getTimestamp(4).getTime()))
            .stream()
            .collect(groupingBy(AcknowledgedWrites.TimeSpan::userTask));
    Map<AcknowledgedWrites.UserTask, Long> totals = new HashMap<>();
    spans.forEach((userTask, taskSpans) -> {
      long latestEnd = 0;
      for (AcknowledgedWrites.TimeSpan span : taskSpans) {
        expect(span.from() >= latestEnd, Fault.TIME_DOUBLED, span);
        expect(
            span.from() >= acknowledged.firstStart.getOrDefault(userTask, Long.MAX_VALUE)
                && span.to() <= System.currentTimeMillis(),
            Fault.TIME_INVENTED,
            span);
        latestEnd = Math.max(latestEnd, span.to());
        totals.merge(userTask, span.to() - span.from(), Long::sum);
      }
      expect(
          totals.get(userTask).equals(acknowledged.finalProgress.get(userTask)),
          Fault.PROGRESS_DIFFERS,
          userTask);
    });
    // Time must be stored only up to the completion of its task.
    Map<AcknowledgedWrites.UserTask, Long> doneAt = new HashMap<>();
    loadAwards().forEach(award -> doneAt.put(award.userTask(), award.completedAt()));
    for (AcknowledgedWrites.TimeSpan saved : acknowledged.savedSpans) {
      long coveredTo = saved.from();
      for (AcknowledgedWrites.TimeSpan span : spans.getOrDefault(saved.userTask(), List.of())) {
        if (span.from() <= coveredTo) {
          coveredTo = Math.max(coveredTo, span.to());
        }
      }
      expect(
          coveredTo >= Math.min(saved.to(), doneAt.getOrDefault(saved.userTask(), Long.MAX_VALUE)),
          Fault.TIME_LOST,
          saved);
    }
    return totals;
  }

  private Set<AcknowledgedWrites.Award> loadAwards() {
    return Set.copyOf(
        sql.query(
            "select iam_id, task_key, completed_at from completions" + JOIN_ACCOUNTS,
            (row, rowNumber) ->
                new AcknowledgedWrites.Award(
                    new AcknowledgedWrites.UserTask(row.getString(1), row.getString(2)),
                    row.getTimestamp(3).getTime())));
  }

  private void checkAwards(Map<AcknowledgedWrites.UserTask, Long> time) {
    Set<AcknowledgedWrites.Award> stored = loadAwards();
    acknowledged.awards.forEach(award -> expect(stored.contains(award), Fault.AWARD_LOST, award));
    stored.forEach(award ->
        expect(
            time.getOrDefault(award.userTask(), 0L) >= SimulatedUser.REQUIRED_MS,
            Fault.AWARD_UNEARNED,
            award));
    expectNone(
        Fault.AWARD_NOT_PAID_ONCE,
        """
        select account_id, task_key from (
          select account_id, task_key, 1 as won, 0 as paid from completions
          union all select account_id, task_key, 0, amount from ledger where task_key is not null) t
        group by account_id, task_key having sum(won) <> 1 or sum(paid) <> %d
        """
            .formatted(SimulatedUser.POINTS));
  }

  private void checkLedger() {
    Set<AcknowledgedWrites.Adjustment> stored = loadAdjustments(sql);
    acknowledged.adjustments.forEach(
        adjustment -> expect(stored.contains(adjustment), Fault.CHANGE_LOST, adjustment));
    expectNone(
        Fault.CHANGE_DOUBLED,
        "select account_id, reason from ledger where task_key is null group by account_id, reason"
            + " having count(*) > 1");
    expectNone(
        Fault.BALANCE_DIFFERS,
        """
        select iam_id from accounts a
        where balance <> (select coalesce(sum(amount), 0) from ledger where account_id = a.id)
          or entries <> (select count(*) from ledger where account_id = a.id)
          or exists (select 1 from ledger l where l.account_id = a.id and l.balance <>
            (select sum(amount) from ledger e where e.account_id = l.account_id
              and e.entry_number <= l.entry_number))\
        """);
  }

  /**
   * Checks that each completion and ledger entry was delivered under exactly one id, and that no
   * other event was delivered.
   */
  private void checkWebhooks(List<JsonNode> webhookEvents) {
    Set<String> expected = new HashSet<>();
    expected.addAll(
        sql.queryForList(
            "select concat(iam_id, ' ', task_key, ' ', points) from completions" + JOIN_ACCOUNTS,
            String.class));
    expected.addAll(
        sql.queryForList(
            "select concat(iam_id, ' ', entry_number, ' ', amount) from ledger" + JOIN_ACCOUNTS,
            String.class));
    for (JsonNode webhookEvent : webhookEvents) {
      boolean completion = webhookEvent.get("type").asString().equals("task.completed");
      String received =
          (completion
                  ? Stream.of("iam_id", "task_key", "points")
                  : Stream.of("iam_id", "entry", "amount"))
              .map(field -> webhookEvent.get("data").get(field).asString())
              .collect(joining(" "));
      expect(expected.remove(received), Fault.WEBHOOK_UNFOUNDED, received);
    }
    expected.forEach(missing -> expect(false, Fault.WEBHOOK_MISSING, missing));
  }

  private void expectNone(Fault fault, String query) {
    sql.queryForList(query).forEach(row -> expect(false, fault, row));
  }

  private void expect(boolean condition, Fault faultType, Object subject) {
    if (!condition) {
      violations.computeIfAbsent(faultType, fault -> new ArrayList<>()).add(subject);
    }
  }
}
