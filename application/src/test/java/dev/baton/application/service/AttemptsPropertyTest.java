package dev.baton.application.service;

import static dev.baton.application.service.AttemptsModel.CHECK_IN_POINTS;
import static dev.baton.application.service.AttemptsModel.COURSE_POINTS;
import static dev.baton.application.service.AttemptsModel.DAILY_BUDGET;
import static dev.baton.application.service.AttemptsModel.INVITES_PER_AWARD;
import static dev.baton.application.service.AttemptsModel.INVITE_POINTS;
import static dev.baton.application.service.AttemptsModel.LESSON_POINTS;
import static dev.baton.application.service.AttemptsModel.MAX_INVITE_AWARDS;
import static dev.baton.application.service.AttemptsModel.RENEWAL_DAYS;
import static dev.baton.application.service.AttemptsModel.STREAK_DAYS;
import static dev.baton.application.service.AttemptsModel.STREAK_POINTS;
import static dev.baton.application.service.AttemptsModel.VALID_DAYS;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.model.ReportFilter;
import dev.baton.application.model.ReportRow;
import dev.baton.application.service.points.AdjustPointsUseCase;
import dev.baton.application.service.report.GetReportsUseCase;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.RevocationResult;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.points.Posting;
import dev.baton.domain.session.Session;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.time.TimeWindow;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * Runs random histories of repeats, renewals and revocations for three users who share a budget.
 * Old events, tokens and revocations are sent again throughout. After each step, the balance and
 * the course must equal those of {@link AttemptsModel}.
 */
class AttemptsPropertyTest {
  private static final int STEP_COUNT = 300;
  private static final List<String> USERS = List.of("a", "b", "c");

  private final List<Runnable> replays = new ArrayList<>();
  private AttemptFixture fixture;
  private Random random;

  @Property(seed = "26", tries = 30)
  void paysNothingTwiceAndNeverExceedsBudget(@ForAll long seed) {
    random = new Random(seed);
    fixture = new AttemptFixture();
    replays.clear();
    defineTasks();
    Map<Long, Integer> budgetUsageByDay = new HashMap<>();
    Map<String, AttemptsModel> models =
        USERS.stream().collect(toMap(user -> user, _ -> new AttemptsModel(budgetUsageByDay)));

    for (int step = 0; step < STEP_COUNT; step++) {
      // Steps lie on a grid of ten minutes. The offset keeps each renewal out of any later step.
      Instant next = fixture.clock.instant().plus(Duration.ofMinutes(10L * random.nextInt(1, 12)));
      fixture.clock.set(Instant.ofEpochSecond(next.getEpochSecond() / 600 * 600 + step));
      String user = USERS.get(random.nextInt(USERS.size()));
      AttemptsModel model = models.get(user);
      if (!replays.isEmpty()) {
        replays.get(replays.size() - 1 - random.nextInt(Math.min(20, replays.size()))).run();
      }
      fixture.switchUser(user);
      model.renewIfDue(fixture.clock.instant());
      runStep(model, "id-" + step);

      assertThat(fixture.getBalance()).as("balance after step %d", step).isEqualTo(model.balance);
      assertThat(fixture.getProgress("course").isDone()).isEqualTo(model.isCourseDone);
      assertThat(fixture.getProgress("course").findValidUntil())
          .isEqualTo(model.courseExpiries.stream().max(Instant::compareTo));
      assertThat(fixture.getSavedTime("one").toSeconds())
          .isEqualTo(model.doneLessons.contains("one") ? 10 : 0);
    }
    ReportFilter<TaskKey> invites =
        new ReportFilter<>(
            Instant.EPOCH, TimeWindow.NEVER, Optional.of(new TaskKey("invite")), Optional.empty());
    assertThat(
            fixture
                .getReports
                .listCompletions(
                    new GetReportsUseCase.Query(
                        UseCaseFixture.ADMIN_KEY, invites, UseCaseFixture.SINGLE_PAGE),
                    Optional.empty())
                .items()
                .stream()
                .map(ReportRow::item)
                .filter(Completion::usesBudget)
                .collect(groupingBy(Completion::taskPeriod, counting()))
                .values())
        .isNotEmpty()
        .allMatch(count -> count <= DAILY_BUDGET);
  }

  private void defineTasks() {
    fixture.defineTask(
        "task_key=invite evaluator=count period=DAILY event=invited points=%d need_count=%d max_completions_per_user=%d max_completions_total=%d"
            .formatted(INVITE_POINTS, INVITES_PER_AWARD, MAX_INVITE_AWARDS, DAILY_BUDGET));
    fixture.defineTask("task_key=hello evaluator=checkin period=DAILY points=" + CHECK_IN_POINTS);
    fixture.defineTask(
        "task_key=run evaluator=streak period=ONCE of=hello points=%d need_days=%d max_completions_per_user=100"
            .formatted(STREAK_POINTS, STREAK_DAYS));
    fixture.defineTask(
        "task_key=one evaluator=dwell period=ONCE need_seconds=10 points=" + LESSON_POINTS);
    fixture.defineTask(
        "task_key=two evaluator=count period=ONCE event=passed need_count=1 points="
            + LESSON_POINTS);
    fixture.defineTask(
        "task_key=course evaluator=all period=ONCE of=one,two points=%d valid_for_days=%d renew_before_days=%d"
            .formatted(COURSE_POINTS, VALID_DAYS, RENEWAL_DAYS));
  }

  private void runStep(AttemptsModel model, String id) {
    long today = LocalDate.ofInstant(fixture.clock.instant(), ZoneOffset.UTC).toEpochDay();
    int choice = random.nextInt(20);
    if (choice < 8) {
      fixture.sendEvent(id, "invited", id);
      if (model.recordInvite(today)) {
        addReplay(() -> fixture.sendEvent(id, "invited", id));
      }
    } else if (choice < 12) {
      fixture.checkIn("hello");
      model.checkIn(today);
    } else if (choice < 16) {
      takeLesson(model, id);
    } else if (choice == 16 && model.balance > 0) {
      long points = random.nextLong(1, model.balance + 1);
      fixture.adjustPoints.adjustPoints(
          new AdjustPointsUseCase.Command(
              UseCaseFixture.ADMIN_KEY,
              fixture.getUserRef(),
              Posting.forAdjustment(-points, "Spent", id)));
      model.balance -= points;
    } else {
      revokeAnyTask(model, today);
    }
  }

  private void takeLesson(AttemptsModel model, String id) {
    String lesson = random.nextBoolean() ? "one" : "two";
    if (model.doneLessons.contains(lesson)) {
      return;
    }
    if (lesson.equals("two")) {
      model.completeLesson(lesson, fixture.sendEvent(id, "passed", "exam").occurredAt());
      addReplay(() -> fixture.sendEvent(id, "passed", "exam"));
      return;
    }
    UseCaseFixture.SessionClient client = fixture.openSession(lesson).sendHeartbeatAfter(5000);
    Session unsaved = client.session;
    client.sendHeartbeatAfter(5000);
    model.completeLesson(lesson, fixture.clock.instant().minusMillis(1));
    addReplay(() -> {
      try {
        fixture.new SessionClient(unsaved).saveAfter(0);
      } catch (BusinessRuleException.SessionExpiredException _) {
        // An expired token is rejected only after its time has been saved.
      }
    });
  }

  private void revokeAnyTask(AttemptsModel model, long today) {
    int choice = random.nextInt(4);
    String lesson = random.nextBoolean() ? "one" : "two";
    if (choice == 0 && model.countInviteAwards(today) > 0) {
      List<Completion> awards = fixture.getProgress("invite").streamCompletions().toList();
      revokeAndAddReplay(
          "invite", fixture.clock.instant(), awards.get(random.nextInt(awards.size())).attempt());
      model.revokeInvite(today);
    } else if (choice == 1 && !model.checkInDays.isEmpty()) {
      long day = List.copyOf(model.checkInDays).get(random.nextInt(model.checkInDays.size()));
      revokeAndAddReplay("hello", Instant.ofEpochSecond((day + 1) * 86_400 - 1), null);
      model.revokeCheckIn(day);
    } else if (choice == 2 && model.doneLessons.contains(lesson)) {
      revokeAndAddReplay(lesson, null, null);
      model.revokeLesson(lesson);
    } else if (choice == 3 && model.isCourseDone) {
      revokeAndAddReplay("course", null, null);
      model.revokeCourse();
    }
  }

  private void revokeAndAddReplay(String task, Instant at, Integer attempt) {
    RevocationResult result = fixture.revoke(task, at, attempt);
    assertThat(result.alreadyRevoked()).isFalse();
    addReplay(() ->
        assertThat(fixture.revoke(task, at, result.completions().getFirst().attempt()))
            .isEqualTo(new RevocationResult(result.completions(), true)));
  }

  private void addReplay(Runnable call) {
    String user = fixture.caller.id().iamId();
    replays.add(() -> {
      fixture.switchUser(user);
      call.run();
    });
  }
}
