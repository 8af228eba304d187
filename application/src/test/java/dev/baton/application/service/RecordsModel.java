package dev.baton.application.service;

import static java.util.Comparator.comparing;

import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskPeriod;
import dev.baton.domain.time.Cadence;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A reference model of one user's records, in UTC. After every step it recomputes every period of
 * every task from all facts by brute force, with none of the production code.
 */
final class RecordsModel {
  enum Kind {
    COUNT,
    DWELL,
    ALL,
    TOTAL,
    STREAK
  }

  /** The part of a definition that edits change. */
  record Rules(long target, long points, List<String> members) {}

  record TaskSpec(String key, Kind kind, Cadence cadence, Optional<String> prerequisite) {}

  record ReportedEvent(String id, String name, String subject, Instant at) {}

  record Row(
      long current,
      long target,
      Optional<Instant> earnedAt,
      boolean waived,
      long points,
      Optional<Integer> waivedCount) {}

  private record Edit(Instant at, Rules rules) {}

  private record ModelCompletion(Instant earnedAt, boolean waived, Rules rules, int waivedCount) {}

  private final List<TaskSpec> tasksInDependencyOrder;
  private final LocalDate firstDay;
  private final Map<String, List<Edit>> edits = new HashMap<>();
  private final Set<ReportedEvent> events = new HashSet<>();
  private final Map<String, List<Instant>> creditedSeconds = new HashMap<>();
  private final Map<TaskPeriod, ModelCompletion> completions = new HashMap<>();
  private final Map<TaskPeriod, Long> amounts = new HashMap<>();
  private final Map<TaskPeriod, Set<Instant>> totalSeconds = new HashMap<>();

  RecordsModel(List<TaskSpec> tasksInDependencyOrder, LocalDate firstDay) {
    this.tasksInDependencyOrder = tasksInDependencyOrder;
    this.firstDay = firstDay;
  }

  void recordEdit(TaskSpec task, Rules rules, Instant now) {
    edits.computeIfAbsent(task.key, _ -> new ArrayList<>()).add(new Edit(now, rules));
  }

  void recordEvent(ReportedEvent event) {
    events.add(event);
  }

  /** Credits whole seconds from {@code start} until the task is done. */
  void creditSeconds(TaskSpec task, Instant start, int secondCount) {
    TaskPeriod taskPeriod = getTaskPeriod(task, toDate(start));
    long remaining =
        completions.containsKey(taskPeriod)
            ? 0
            : getRules(task, taskPeriod).target - listSeconds(task.key, task, taskPeriod).size();
    IntStream.range(0, (int) Math.min(secondCount, remaining))
        .forEach(second ->
            creditedSeconds
                .computeIfAbsent(task.key, _ -> new ArrayList<>())
                .add(start.plusSeconds(second)));
  }

  void waiveTask(TaskSpec task, Instant at) {
    TaskPeriod taskPeriod = getTaskPeriod(task, toDate(at));
    Rules rules = getRules(task, taskPeriod);
    completions.putIfAbsent(taskPeriod, new ModelCompletion(at, true, rules, 0));
  }

  void recompute(Instant now) {
    for (TaskSpec task : tasksInDependencyOrder) {
      firstDay
          .datesUntil(toDate(now).plusDays(1))
          .map(day -> getTaskPeriod(task, day))
          .distinct()
          .forEach(taskPeriod -> recompute(task, taskPeriod, toDate(now)));
    }
  }

  /** Returns the rows that show any progress. */
  Map<TaskPeriod, Row> getReport() {
    Map<TaskPeriod, Row> rows = new HashMap<>();
    amounts.forEach((taskPeriod, amount) -> {
      TaskSpec task = findTask(taskPeriod.task().serialize());
      Optional<ModelCompletion> completion = Optional.ofNullable(completions.get(taskPeriod));
      Rules rules = completion.map(ModelCompletion::rules).orElse(getRules(task, taskPeriod));
      long scale = task.kind == Kind.DWELL || task.kind == Kind.TOTAL ? 1000 : 1;
      if (amount > 0 || completion.isPresent()) {
        rows.put(
            taskPeriod,
            new Row(
                amount * scale,
                rules.target * scale,
                completion.map(ModelCompletion::earnedAt),
                completion.map(ModelCompletion::waived).orElse(false),
                completion.isPresent() ? rules.points : 0,
                completion
                    .filter(_ -> task.kind == Kind.ALL || task.kind == Kind.TOTAL)
                    .map(ModelCompletion::waivedCount)));
      }
    });
    return rows;
  }

  private void recompute(TaskSpec task, TaskPeriod taskPeriod, LocalDate today) {
    ModelCompletion completion = completions.get(taskPeriod);
    Rules current = getRules(task, taskPeriod);
    Rules rules = completion == null ? current : completion.rules;
    if (task.kind == Kind.ALL && !current.members.containsAll(rules.members)) {
      return;
    }
    List<Instant> steps =
        switch (task.kind) {
          case COUNT -> listFirstOccurrences(task, taskPeriod);
          case DWELL -> toLastMillis(listSeconds(task.key, task, taskPeriod).stream());
          case TOTAL ->
              toLastMillis(
                  rules.members.stream()
                      .flatMap(member -> listSeconds(member, task, taskPeriod).stream()));
          case ALL ->
              listMemberCompletions(task, taskPeriod, rules).stream()
                  .map(ModelCompletion::earnedAt)
                  .toList();
          case STREAK -> listStreakSteps(rules.members.getFirst(), today);
        };
    Optional<Instant> reachedAt = steps.stream().skip(rules.target - 1).findFirst();
    if (reachedAt.isPresent()
        && (completion == null || reachedAt.get().isBefore(completion.earnedAt))
        && (completion == null
            || task.kind != Kind.TOTAL
            || current.members.containsAll(rules.members))) {
      completion = new ModelCompletion(reachedAt.get(), false, rules, 0);
    }
    if (completion != null) {
      Instant earnedAt = completion.earnedAt;
      int waivedCount =
          task.kind == Kind.ALL
              ? (int)
                  listMemberCompletions(task, taskPeriod, rules).stream()
                      .filter(member -> member.waived && !member.earnedAt.isAfter(earnedAt))
                      .count()
              : 0;
      completions.put(
          taskPeriod, new ModelCompletion(earnedAt, completion.waived, rules, waivedCount));
    }
    amounts.put(
        taskPeriod,
        switch (task.kind) {
          case COUNT ->
              Math.max(amounts.getOrDefault(taskPeriod, 0L), Math.min(steps.size(), rules.target));
          case TOTAL -> countTotalSeconds(task, taskPeriod, current);
          case STREAK ->
              completion == null
                  ? countCurrentStreak(rules.members.getFirst(), today)
                  : steps.size();
          case DWELL, ALL -> (long) steps.size();
        });
  }

  /** A completed total keeps the time of a member that is removed later. */
  private long countTotalSeconds(TaskSpec task, TaskPeriod taskPeriod, Rules current) {
    Set<Instant> seconds =
        completions.containsKey(taskPeriod) && totalSeconds.containsKey(taskPeriod)
            ? totalSeconds.get(taskPeriod)
            : new HashSet<>();
    current.members.forEach(member -> seconds.addAll(listSeconds(member, task, taskPeriod)));
    if (completions.containsKey(taskPeriod)) {
      totalSeconds.put(taskPeriod, seconds);
    }
    return seconds.size();
  }

  private List<Instant> listFirstOccurrences(TaskSpec task, TaskPeriod taskPeriod) {
    Set<String> subjects = new HashSet<>();
    return events.stream()
        .filter(event ->
            event.name.equals(task.key) && getTaskPeriod(task, toDate(event.at)).equals(taskPeriod))
        .filter(event ->
            task.prerequisite
                .map(key -> {
                  ModelCompletion required =
                      completions.get(getTaskPeriod(findTask(key), toDate(event.at)));
                  return required != null && !required.earnedAt.isAfter(event.at);
                })
                .orElse(true))
        .sorted(comparing(ReportedEvent::at))
        .filter(event -> subjects.add(event.subject))
        .map(ReportedEvent::at)
        .toList();
  }

  private List<ModelCompletion> listMemberCompletions(
      TaskSpec task, TaskPeriod taskPeriod, Rules rules) {
    return rules.members.stream()
        .flatMap(member ->
            completions.entrySet().stream()
                .filter(entry ->
                    entry.getKey().task().serialize().equals(member)
                        && getTaskPeriod(task, toDate(entry.getValue().earnedAt))
                            .equals(taskPeriod))
                .map(Map.Entry::getValue)
                .min(comparing(ModelCompletion::earnedAt))
                .stream())
        .sorted(comparing(ModelCompletion::earnedAt))
        .toList();
  }

  /** Returns, for each length from 1, when a run first had that length. */
  private List<Instant> listStreakSteps(String memberKey, LocalDate today) {
    List<Instant> steps = new ArrayList<>();
    int runLength = 0;
    for (LocalDate day = firstDay; !day.isAfter(today); day = day.plusDays(1)) {
      ModelCompletion completion = completions.get(new TaskPeriod(TaskId.parse(memberKey), day));
      runLength = completion == null ? 0 : runLength + 1;
      if (runLength > steps.size()) {
        steps.add(completion.earnedAt);
      }
    }
    return steps;
  }

  private long countCurrentStreak(String memberKey, LocalDate today) {
    Predicate<LocalDate> isDone =
        day -> completions.containsKey(new TaskPeriod(TaskId.parse(memberKey), day));
    return Stream.iterate(
            isDone.test(today) ? today : today.minusDays(1), isDone, day -> day.minusDays(1))
        .count();
  }

  private List<Instant> listSeconds(String key, TaskSpec periodOwner, TaskPeriod taskPeriod) {
    return creditedSeconds.getOrDefault(key, List.of()).stream()
        .filter(second -> getTaskPeriod(periodOwner, toDate(second)).equals(taskPeriod))
        .toList();
  }

  private static List<Instant> toLastMillis(Stream<Instant> seconds) {
    return seconds.sorted().map(second -> second.plusMillis(999)).toList();
  }

  /** The last edit that was made before the period ended, or else the first definition. */
  private Rules getRules(TaskSpec task, TaskPeriod taskPeriod) {
    List<Edit> taskEdits = edits.get(task.key);
    return taskEdits.reversed().stream()
        .filter(edit ->
            !getTaskPeriod(task, toDate(edit.at)).periodStart().isAfter(taskPeriod.periodStart()))
        .findFirst()
        .orElse(taskEdits.getFirst())
        .rules;
  }

  private TaskSpec findTask(String key) {
    return tasksInDependencyOrder.stream()
        .filter(task -> task.key.equals(key))
        .findFirst()
        .orElseThrow();
  }

  private static TaskPeriod getTaskPeriod(TaskSpec task, LocalDate day) {
    return new TaskPeriod(
        TaskId.parse(task.key),
        switch (task.cadence) {
          case DAILY -> day;
          case WEEKLY -> day.with(DayOfWeek.MONDAY);
          default -> LocalDate.EPOCH;
        });
  }

  private static LocalDate toDate(Instant instant) {
    return LocalDate.ofInstant(instant, ZoneOffset.UTC);
  }
}
