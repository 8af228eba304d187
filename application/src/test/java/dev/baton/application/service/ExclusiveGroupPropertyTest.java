package dev.baton.application.service;

import static dev.baton.domain.TaskFixtures.ALL_OF_TASK;
import static dev.baton.domain.TaskFixtures.LESSON_TASK;
import static dev.baton.domain.TaskFixtures.TOTAL_TIME_TASK;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.model.Receipt;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.session.Heartbeat;
import dev.baton.domain.session.Session;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * Random histories of an exclusive group with a course and a total over it, with forks, outages and
 * a midnight, against a model that lists every second that each token has earned.
 */
class ExclusiveGroupPropertyTest {
  private static final List<String> LESSONS = List.of("a", "b", "c");
  private static final int LESSON_TARGET_SECONDS = 40;
  private static final int TOTAL_TARGET_SECONDS = 50;

  @Property(seed = "15", tries = 200)
  void creditsEachSecondOncePerGroupAndPaysEachCompletedTaskOnce(@ForAll long seed) {
    History history = new History(new Random(seed));

    Map<String, List<Long>> saved = history.getSavedSecondsByLesson();
    List<Long> allSeconds = saved.values().stream().flatMap(List::stream).toList();
    assertThat(allSeconds).doesNotHaveDuplicates().hasSizeLessThanOrEqualTo(history.elapsedSeconds);
    saved.forEach((lesson, seconds) ->
        assertThat(history.earnedSecondsByLesson.get(lesson)).containsAll(seconds));
    // A second is missing only if it came from a token whose lesson was already completed.
    LESSONS.stream()
        .filter(lesson -> saved.getOrDefault(lesson, List.of()).size() < LESSON_TARGET_SECONDS)
        .forEach(lesson ->
            assertThat(allSeconds).containsAll(history.earnedSecondsByLesson.get(lesson)));

    List<String> expectedCompletions =
        new ArrayList<>(
            LESSONS.stream()
                .filter(lessonKey ->
                    saved.getOrDefault(lessonKey, List.of()).size() >= LESSON_TARGET_SECONDS)
                .toList());
    if (expectedCompletions.size() >= 2) {
      expectedCompletions.add("course");
    }
    allSeconds.stream().collect(groupingBy(second -> second / 86_400, counting())).values().stream()
        .filter(seconds -> seconds >= TOTAL_TARGET_SECONDS)
        .forEach(day -> expectedCompletions.add("hours"));
    assertThat(history.listCompletedTaskKeys())
        .containsExactlyInAnyOrderElementsOf(expectedCompletions);
    assertThat(history.getBalance()).isEqualTo(expectedCompletions.size());
  }

  private static final class History extends UseCaseFixture {
    final Map<String, Set<Long>> earnedSecondsByLesson =
        LESSONS.stream().collect(toMap(lessonKey -> lessonKey, lessonKey -> new HashSet<>()));
    int elapsedSeconds;

    History(Random random) {
      LESSONS.forEach(key ->
          defineTask(
              LESSON_TASK
                  + "exclusive=desk need_seconds="
                  + LESSON_TARGET_SECONDS
                  + " task_key="
                  + key));
      defineTask(ALL_OF_TASK + "points=1 of=a,b,c need_count=2");
      defineTask(
          TOTAL_TIME_TASK + "points=1 period=DAILY of=course need_seconds=" + TOTAL_TARGET_SECONDS);
      clock.set("2026-11-03T23:58:30Z");
      List<Session> sessions =
          new ArrayList<>(LESSONS.stream().map(key -> openSession(key).session).toList());
      for (int step = 0; step < 70; step++) {
        int delaySeconds = random.nextInt(5);
        elapsedSeconds += delaySeconds;
        clock.advance(delaySeconds * 1000L);
        // Picks one of the last three tokens, which continues a client's session or forks it.
        Session last = sessions.get(sessions.size() - 1 - random.nextInt(3));
        sessions.add(
            random.nextInt(6) == 0
                ? openSession(LESSONS.get(random.nextInt(3))).session
                : sendRandomHeartbeat(last, random));
      }
      Collections.shuffle(sessions, random);
      sessions.forEach(session ->
          new SessionClient(session)
              .sendHeartbeat(clock, new Heartbeat(true, true, Readings.NONE)));
    }

    private Session sendRandomHeartbeat(Session session, Random random) {
      Heartbeat heartbeat =
          new Heartbeat(random.nextInt(8) == 0, random.nextInt(5) == 0, Readings.NONE);
      long from = session.lastHeartbeatAt().getEpochSecond();
      long to = clock.instant().getEpochSecond();
      if (!heartbeat.resume() && to - from <= 15) {
        LongStream.range(from, to)
            .forEach(earnedSecondsByLesson.get(session.identity().task().serialize())::add);
      }
      database.unavailable = random.nextInt(5) == 0;
      Session next = new SessionClient(session).sendHeartbeat(clock, heartbeat).session;
      database.unavailable = false;
      return next;
    }

    Map<String, List<Long>> getSavedSecondsByLesson() {
      return getUserRecord.listSpans(USER_RECORD_QUERY, Optional.empty()).items().stream()
          .collect(
              groupingBy(
                  span -> span.taskPeriod().task().serialize(),
                  Collectors.flatMapping(
                      span ->
                          LongStream.range(span.from().getEpochSecond(), span.to().getEpochSecond())
                              .boxed(),
                      Collectors.toList())));
    }

    List<String> listCompletedTaskKeys() {
      return getUserRecord
          .listCompletions(USER_RECORD_QUERY, Optional.empty())
          .map(Receipt::completion)
          .items()
          .stream()
          .map(completion -> completion.taskPeriod().task().serialize())
          .toList();
    }
  }
}
