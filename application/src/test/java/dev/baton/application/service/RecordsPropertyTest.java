package dev.baton.application.service;

import static dev.baton.domain.TaskFixtures.DEFAULT_ZONE;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.model.ProgressFilter;
import dev.baton.application.model.ReportRow;
import dev.baton.application.service.RecordsModel.Kind;
import dev.baton.application.service.RecordsModel.ReportedEvent;
import dev.baton.application.service.RecordsModel.Row;
import dev.baton.application.service.RecordsModel.Rules;
import dev.baton.application.service.RecordsModel.TaskSpec;
import dev.baton.application.service.progress.RecordEventUseCase;
import dev.baton.application.service.user.ListUsersUseCase;
import dev.baton.application.webhook.WebhookDelivery;
import dev.baton.application.webhook.WebhookEvent;
import dev.baton.domain.TestClock;
import dev.baton.domain.account.Completion;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.task.TaskPeriod;
import dev.baton.domain.time.Cadence;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * Runs random histories of events, saves, waivers and edits against {@link RecordsModel}. The model
 * gets each event at once. Baton gets them delayed, shuffled and repeated up to the next edit, with
 * or without users' reads and job runs in between, and must end with the same records.
 */
class RecordsPropertyTest {
  private static final int STEP_COUNT = 60;
  private static final LocalDate FIRST_DAY =
      LocalDate.ofInstant(TestClock.START, DEFAULT_ZONE).minusDays(2);

  private static final List<TaskSpec> TASKS =
      List.of(
          new TaskSpec("quiz", Kind.COUNT, Cadence.ONCE, Optional.empty()),
          new TaskSpec("exam", Kind.COUNT, Cadence.ONCE, Optional.of("quiz")),
          new TaskSpec("warmup", Kind.COUNT, Cadence.DAILY, Optional.empty()),
          new TaskSpec("drill", Kind.COUNT, Cadence.DAILY, Optional.of("warmup")),
          new TaskSpec("lesson", Kind.DWELL, Cadence.ONCE, Optional.empty()),
          new TaskSpec("lab", Kind.DWELL, Cadence.ONCE, Optional.empty()),
          new TaskSpec("reading", Kind.DWELL, Cadence.DAILY, Optional.empty()),
          new TaskSpec("course", Kind.ALL, Cadence.ONCE, Optional.empty()),
          new TaskSpec("bonus", Kind.ALL, Cadence.DAILY, Optional.empty()),
          new TaskSpec("hours", Kind.TOTAL, Cadence.WEEKLY, Optional.empty()),
          new TaskSpec("streak", Kind.STREAK, Cadence.ONCE, Optional.empty()));

  private sealed interface Step {
    Instant now();
  }

  private record EventStep(Instant now, ReportedEvent event) implements Step {}

  private record SessionStep(Instant now, TaskSpec task, int secondCount) implements Step {}

  private record WaiverStep(Instant now, TaskSpec task, Instant at) implements Step {}

  private record EditStep(Instant now, TaskSpec task, Rules rules) implements Step {}

  @Property(seed = "23", tries = 50)
  void recordsDependOnNeitherArrivalOrderNorReads(@ForAll long seed) {
    Random random = new Random(seed);
    List<Step> history = generateHistory(random);
    Map<TaskPeriod, Row> expected = runModel(history);

    assertRecords(runUseCases(history, random, false), expected);
    assertRecords(runUseCases(history, random, true), expected);
  }

  private static List<Step> generateHistory(Random random) {
    List<Step> history = new ArrayList<>();
    Instant now = TestClock.START;
    TASKS.forEach(
        task -> history.add(new EditStep(TestClock.START, task, generateRules(task, random))));
    for (int index = 0; index < STEP_COUNT; index++) {
      // Steps lie on a grid of ten minutes, so no session crosses midnight, and `index` ms makes
      // each
      // date unique.
      now = now.plus(Duration.ofMinutes(10L * random.nextInt(1, 40)));
      Instant earlier =
          now.minus(Duration.ofMinutes(10L * random.nextInt(1, 280)))
              .plus(Duration.ofMinutes(5))
              .plusMillis(index);
      int choice = random.nextInt(20);
      if (choice < 11) {
        history.add(
            new EventStep(
                now,
                new ReportedEvent(
                    "id-" + index,
                    pickTask(Kind.COUNT, random).key(),
                    "subject-" + random.nextInt(6),
                    choice < 3 ? earlier : now)));
      } else if (choice < 15) {
        history.add(new SessionStep(now, pickTask(Kind.DWELL, random), 10 * random.nextInt(1, 6)));
      } else {
        TaskSpec task = TASKS.get(random.nextInt(TASKS.size()));
        history.add(
            choice == 15
                ? new WaiverStep(now, task, random.nextBoolean() ? now : earlier)
                : new EditStep(now, task, generateRules(task, random)));
      }
    }
    return history;
  }

  private static Rules generateRules(TaskSpec task, Random random) {
    List<String> members =
        switch (task.key()) {
          case "course" -> pickRandomSubset(random, "quiz", "exam", "lesson", "lab", "drill");
          case "bonus" -> pickRandomSubset(random, "warmup", "drill", "reading");
          case "hours" ->
              Stream.concat(
                      Stream.of("reading"),
                      pickRandomSubset(random, "reading", "lesson", "lab").stream())
                  .distinct()
                  .toList();
          case "streak" -> List.of("bonus");
          default -> List.of();
        };
    long target =
        switch (task.kind()) {
          case COUNT -> random.nextInt(1, task.cadence() == Cadence.ONCE ? 6 : 3);
          case DWELL -> 10L * random.nextInt(3, task.cadence() == Cadence.ONCE ? 25 : 6);
          case ALL -> random.nextInt(1, members.size() + 1);
          case TOTAL -> random.nextInt(50, 210);
          case STREAK -> random.nextInt(2, 5);
        };
    return new Rules(target, random.nextInt(1, 100), members);
  }

  private static Map<TaskPeriod, Row> runModel(List<Step> history) {
    RecordsModel model = new RecordsModel(TASKS, FIRST_DAY);
    for (int index = 0; index < history.size(); index++) {
      switch (history.get(index)) {
        case EventStep(_, ReportedEvent event) -> model.recordEvent(event);
        case SessionStep(Instant now, TaskSpec task, int secondCount) ->
            model.creditSeconds(task, now, secondCount);
        case WaiverStep(_, TaskSpec task, Instant at) -> model.waiveTask(task, at);
        case EditStep(Instant now, TaskSpec task, Rules rules) ->
            model.recordEdit(task, rules, now);
      }
      if (index >= TASKS.size()) {
        model.recompute(history.get(index).now());
      }
    }
    return model.getReport();
  }

  private static UseCaseFixture runUseCases(
      List<Step> history, Random random, boolean insertsReads) {
    UseCaseFixture fixture = new UseCaseFixture();
    List<ReportedEvent> inTransit = new ArrayList<>();
    for (Step step : history) {
      fixture.clock.set(step.now());
      // A backdated waiver is a decision on what is known, and so divides the history as an edit
      // does.
      boolean isBarrier =
          step instanceof EditStep
              || (step instanceof WaiverStep waiver && waiver.at().isBefore(waiver.now()));
      deliverEvents(
          fixture,
          inTransit,
          isBarrier || step.equals(history.getLast())
              ? inTransit.size()
              : random.nextInt(Math.min(2, inTransit.size() + 1)) * random.nextInt(2),
          random);
      switch (step) {
        case EventStep(_, ReportedEvent event) ->
            inTransit.addAll(Collections.nCopies(random.nextInt(1, 3), event));
        case SessionStep(_, TaskSpec task, int secondCount) ->
            fixture.openSession(task.key()).sendHeartbeatsFor(secondCount).saveAfter(0);
        case WaiverStep(_, TaskSpec task, Instant at) ->
            fixture.waiveTask(task.key(), "Agreed", Optional.of(at));
        case EditStep(_, TaskSpec task, Rules rules) ->
            fixture.defineTask(toDefinitionText(task, rules));
      }
      if (insertsReads) {
        switch (random.nextInt(6)) {
          case 0 -> fixture.listOpenTasks(UseCaseFixture.SINGLE_PAGE);
          case 1 -> fixture.getBalance();
          case 2 -> readReport(fixture);
          case 3 -> fixture.runJobs.runJobs(() -> true);
          default -> {}
        }
      }
    }
    deliverEvents(fixture, inTransit, inTransit.size(), random);
    fixture.runJobs.runJobs(() -> true);
    return fixture;
  }

  private static void deliverEvents(
      UseCaseFixture fixture, List<ReportedEvent> inTransit, int count, Random random) {
    for (int delivered = 0; delivered < count; delivered++) {
      ReportedEvent event = inTransit.remove(random.nextInt(inTransit.size()));
      fixture.recordEvent.recordEvent(
          new RecordEventUseCase.Command(
              UseCaseFixture.ADMIN_KEY,
              UseCaseFixture.USER_REF,
              event.id(),
              event.name(),
              Optional.of(event.subject()),
              Optional.of(event.at()),
              Readings.NONE));
    }
  }

  private static void assertRecords(UseCaseFixture fixture, Map<TaskPeriod, Row> expected) {
    List<Map.Entry<TaskPeriod, Row>> completions =
        expected.entrySet().stream()
            .filter(entry -> entry.getValue().earnedAt().isPresent())
            .toList();
    assertThat(readReport(fixture)).containsExactlyInAnyOrderEntriesOf(expected);
    assertThat(
            fixture
                .listUsers
                .listUsers(UseCaseFixture.ADMIN_KEY, Optional.empty(), UseCaseFixture.SINGLE_PAGE)
                .items()
                .getFirst()
                .balance()
                .points())
        .isEqualTo(completions.stream().mapToLong(entry -> entry.getValue().points()).sum());
    assertThat(
            fixture
                .deliverWebhooks
                .claimDueDeliveries(fixture.endpoints.all().getFirst(), 1000)
                .stream()
                .map(WebhookDelivery::webhookEvent)
                .filter(WebhookEvent.TaskCompleted.class::isInstance))
        .hasSameSizeAs(completions);

    Map<LocalDate, Long> dailyCounts =
        new HashMap<>(
            fixture.getReports.countCompletionsPerDay(
                UseCaseFixture.ADMIN_KEY, new TaskKey("course"), Optional.empty(), 30));
    dailyCounts.values().removeIf(count -> count == 0);
    assertThat(dailyCounts)
        .isEqualTo(
            completions.stream()
                .filter(entry -> entry.getKey().task().serialize().equals("course"))
                .collect(
                    groupingBy(
                        entry ->
                            LocalDate.ofInstant(
                                entry.getValue().earnedAt().orElseThrow(), DEFAULT_ZONE),
                        counting())));
  }

  private static Map<TaskPeriod, Row> readReport(UseCaseFixture fixture) {
    ProgressFilter<TaskKey> unfiltered =
        new ProgressFilter<>(
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty());
    return fixture
        .listUsers
        .listProgress(
            new ListUsersUseCase.Query(
                UseCaseFixture.ADMIN_KEY, unfiltered, UseCaseFixture.SINGLE_PAGE))
        .items()
        .stream()
        .map(ReportRow::item)
        .filter(status -> status.progress().current() > 0 || status.taskProgress().isDone())
        .collect(
            toMap(
                status -> status.taskProgress().taskPeriod(),
                status -> {
                  Optional<Completion> completion = status.taskProgress().completion();
                  return new Row(
                      status.progress().current(),
                      status.progress().target(),
                      completion.map(Completion::earnedAt),
                      status.taskProgress().isWaived(),
                      completion.map(Completion::points).orElse(0L),
                      completion.flatMap(Completion::findWaivedCount));
                }));
  }

  private static String toDefinitionText(TaskSpec task, Rules rules) {
    String settings =
        switch (task.kind()) {
          case COUNT -> "evaluator=count distinct=true event=" + task.key() + " need_count=";
          case DWELL -> "evaluator=dwell need_seconds=";
          case ALL -> "evaluator=all need_count=";
          case TOTAL -> "evaluator=total need_seconds=";
          case STREAK -> "evaluator=streak need_days=";
        };
    return "task_key=%s period=%s points=%d requires=%s of=%s %s%d"
        .formatted(
            task.key(),
            task.cadence(),
            rules.points(),
            task.prerequisite().orElse(""),
            String.join(",", rules.members()),
            settings,
            rules.target());
  }

  private static TaskSpec pickTask(Kind kind, Random random) {
    List<TaskSpec> candidates = TASKS.stream().filter(task -> task.kind() == kind).toList();
    return candidates.get(random.nextInt(candidates.size()));
  }

  private static List<String> pickRandomSubset(Random random, String... keys) {
    List<String> shuffled = new ArrayList<>(List.of(keys));
    Collections.shuffle(shuffled, random);
    return shuffled.subList(0, random.nextInt(1, keys.length + 1));
  }
}
