package dev.baton.application.service;

import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.model.Receipt;
import dev.baton.domain.TestClock;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.session.Heartbeat;
import dev.baton.domain.session.Session;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * Compares random histories of forks, retries, lost responses, pauses, outages, clock skew and a
 * date change with a model. The model uses no spans: it lists every second that each token has
 * earned.
 */
class SessionPropertyTest {
  private static final int CLOCK_SKEW_SECONDS = 2;
  private static final int MAX_GAP_SECONDS = 15;
  private static final int SECONDS_PER_DAY = 86_400;

  @Property(seed = "7", tries = 200)
  void savedTimeEqualsEarnedSecondsAndNeverExceedsElapsedTime(@ForAll long seed) {
    History history = new History(seed, 3600);

    history.saveEveryToken(new Random(seed));

    assertThat(history.listSavedSeconds()).isEqualTo(history.listEarnedSeconds());
    assertThat(history.listSavedSeconds().size())
        .isLessThanOrEqualTo(history.elapsedSeconds + CLOCK_SKEW_SECONDS);
  }

  @Property(seed = "8", tries = 100)
  void savesAreCommutativeAndIdempotent(@ForAll long seed, @ForAll long order) {
    History first = new History(seed, 60);
    History other = new History(seed, 60);

    first.saveEveryToken(new Random(order));
    other.saveEveryToken(new Random(order + 1));
    other.saveEveryToken(new Random(order + 2));

    // A completed day accepts no later time, so the save order can affect only completed days.
    List<Long> paidDays = first.listPaidDays();
    assertThat(
            other.listSavedSeconds().stream()
                .filter(second -> !paidDays.contains(second / SECONDS_PER_DAY))
                .toList())
        .isEqualTo(
            first.listSavedSeconds().stream()
                .filter(second -> !paidDays.contains(second / SECONDS_PER_DAY))
                .toList());
    assertThat(other.listPaidDays()).isEqualTo(first.listPaidDays());
  }

  @Property(seed = "9", tries = 200)
  void reportedProgressNeverExceedsEarnedTime(@ForAll long seed) {
    assertThat(new History(seed, 60).overreportingSessions).isEmpty();
  }

  @Property(seed = "10", tries = 200)
  void paysEachDayThatReachesTargetExactlyOnce(@ForAll long seed) {
    History history = new History(seed, 60);

    history.saveEveryToken(new Random(seed));

    Map<Long, Long> perDay =
        history.listEarnedSeconds().stream()
            .collect(groupingBy(second -> second / SECONDS_PER_DAY, counting()));
    assertThat(history.listPaidDays())
        .isEqualTo(perDay.keySet().stream().filter(day -> perDay.get(day) >= 60).sorted().toList());
  }

  /**
   * A real session, and the seconds that it and its predecessors have earned according to the
   * model.
   */
  private record Token(Session session, long lastHeartbeatSecond, Set<Long> seconds) {}

  private static final class History extends UseCaseFixture {
    final List<Token> issuedTokens = new ArrayList<>();
    final List<Session> overreportingSessions = new ArrayList<>();
    int elapsedSeconds;

    History(long seed, int targetSeconds) {
      Random random = new Random(seed);
      defineTask(DWELL_TASK + "need_seconds=" + targetSeconds);
      clock.set("2026-11-03T23:57:30Z");
      for (int step = 0; step < 60; step++) {
        int delaySeconds = random.nextInt(10) == 0 ? 20 : random.nextInt(7);
        elapsedSeconds += delaySeconds;
        clock.advance(delaySeconds * 1000L);
        database.unavailable = false;
        if (issuedTokens.isEmpty() || random.nextInt(12) == 0) {
          issuedTokens.add(
              new Token(openSession("read").session, clock.instant().getEpochSecond(), Set.of()));
        } else {
          // Usually picks the newest token. An older one simulates a fork, a retry or a lost
          // response.
          sendRandomHeartbeat(
              issuedTokens.get(
                  Math.max(
                      0,
                      issuedTokens.size() - 1 - (random.nextInt(3) == 0 ? random.nextInt(4) : 0))),
              random);
        }
      }
    }

    private void sendRandomHeartbeat(Token token, Random random) {
      TestClock nodeClock = new TestClock();
      nodeClock.set(clock.instant().plusSeconds(random.nextBoolean() ? CLOCK_SKEW_SECONDS : 0));
      Heartbeat heartbeat =
          new Heartbeat(random.nextInt(8) == 0, random.nextInt(4) == 0, Readings.NONE);
      database.unavailable = random.nextInt(5) == 0;
      Session next = new SessionClient(token.session).sendHeartbeat(nodeClock, heartbeat).session;
      database.unavailable = false;

      long now = Math.max(token.lastHeartbeatSecond, nodeClock.instant().getEpochSecond());
      Set<Long> seconds = new TreeSet<>(token.seconds);
      if (!heartbeat.resume() && now - token.lastHeartbeatSecond <= MAX_GAP_SECONDS) {
        LongStream.range(token.lastHeartbeatSecond, now).forEach(seconds::add);
      }
      issuedTokens.add(new Token(next, now, seconds));
      long expectedSeconds =
          Stream.concat(seconds.stream(), listSavedSeconds().stream())
              .distinct()
              .filter(second -> second / SECONDS_PER_DAY == now / SECONDS_PER_DAY)
              .count();
      if (next.getAccumulatedTime().toMillis() > expectedSeconds * 1000) {
        overreportingSessions.add(next);
      }
    }

    void saveEveryToken(Random order) {
      List<Token> shuffled = new ArrayList<>(issuedTokens);
      Collections.shuffle(shuffled, order);
      shuffled.forEach(token ->
          new SessionClient(token.session)
              .sendHeartbeat(clock, new Heartbeat(true, true, Readings.NONE)));
    }

    List<Long> listEarnedSeconds() {
      return issuedTokens.stream()
          .flatMap(token -> token.seconds.stream())
          .distinct()
          .sorted()
          .toList();
    }

    /** Returns the seconds of the stored spans. A second that was stored twice is listed twice. */
    List<Long> listSavedSeconds() {
      return getUserRecord.listSpans(USER_RECORD_QUERY, Optional.empty()).items().stream()
          .flatMap(span ->
              LongStream.range(span.from().getEpochSecond(), span.to().getEpochSecond()).boxed())
          .sorted()
          .toList();
    }

    List<Long> listPaidDays() {
      List<Long> days =
          getUserRecord
              .listCompletions(USER_RECORD_QUERY, Optional.empty())
              .map(Receipt::completion)
              .items()
              .stream()
              .map(completion -> completion.taskPeriod().periodStart().toEpochDay())
              .sorted()
              .toList();
      assertThat(getBalance()).isEqualTo(10L * days.size());
      return days;
    }
  }
}
