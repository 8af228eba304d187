package dev.baton.domain.session;

import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.DomainFixture;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.ItemTimeEvaluator;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.evaluator.Setting;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.ItemTracks;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.evidence.Totals;
import dev.baton.kit.EvaluatorKit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests how a session's time is assigned to the items of an {@link ItemTimeEvaluator}. */
class ItemTimeTest extends DomainFixture {
  private static final Setting<Long> SLIDE_COUNT = Setting.whole("slide_count", "", 1, 2000);
  private static final Setting<Long> REQUIRED_SECONDS = Setting.whole("need_seconds", "", 1, 999);
  private static final EvaluatorType SLIDES =
      EvaluatorType.ofBeats(
          "slides",
          "",
          settings -> new Slides(settings.get(SLIDE_COUNT), settings.get(REQUIRED_SECONDS)),
          SLIDE_COUNT,
          REQUIRED_SECONDS);

  private record Slides(long slideCount, long requiredSeconds) implements ItemTimeEvaluator {
    @Override
    public String itemReading() {
      return "slide";
    }

    @Override
    public Optional<Duration> findRequiredTime(int item) {
      return Optional.of(Duration.ofSeconds(requiredSeconds)).filter(_ -> item < slideCount);
    }

    @Override
    public Progress progress(Totals totals) {
      return new Progress(totals.of(COMPLETED_ITEMS), slideCount, "slides");
    }
  }

  @Test
  void satisfiesContract() {
    EvaluatorKit.of(SLIDES, Map.of("slide_count", 2, "need_seconds", 10))
        .checkBeats(
            Map.of("slide", 0),
            Map.of("slide", 1),
            Map.of("slide", 7),
            Map.of("slide", 0),
            Map.of("slide", 1),
            Map.of());
  }

  @ParameterizedTest
  @CsvSource({"6, 5, 7000", "2, 10, 21000", "3, 5, 5000", "300, 1, 1000"})
  void completesWhenEachSlideHasRequiredTime(int slideCount, int requiredSeconds, long stayMs) {
    defineSlides("slide_count=" + slideCount + " need_seconds=" + requiredSeconds);
    SessionClient client = startOnSlide(0);

    for (int slide = 0; slide < slideCount; slide++) {
      assertThat(client.session.getProgress().current()).isEqualTo(slide);
      readSlide(client, slide, stayMs);
    }

    assertThat(client.isDone()).isTrue();
    assertThat(saveCount).isLessThan(2 * slideCount);
  }

  @Test
  void sumsTimeOverRevisitsPausesAndSessions() {
    defineSlides("");
    SessionClient client = startOnSlide(0);
    readSlide(client, 0, 2000);
    readSlide(client, 1, 4999);
    readSlide(client, 0, 1000);
    client.sendHeartbeat(9000, new Heartbeat(true, false, Readings.of("slide", 0)));
    saveOnSlide(client, 0, 500);

    SessionClient reloaded = startOnSlide(0);
    assertThat(reloaded.session.getProgress().current()).isZero();
    assertThat(reloaded.session.getNextHeartbeatDelay()).hasMillis(1500);
    readSlide(reloaded, 0, 1500);

    assertThat(reloaded.session.getProgress().current()).isOne();
    assertThat(getSavedMsByItem()).isEqualTo(Map.of(0, 5000L, 1, 4999L));
  }

  @Test
  void creditsEachInstantToOneItemAcrossConcurrentSessions() {
    defineSlides("");
    List<SessionClient> clients = IntStream.range(0, 6).mapToObj(this::startOnSlide).toList();
    clock.advance(5000);

    IntStream.range(0, 6).forEach(slide -> saveOnSlide(clients.get(slide), slide, 0));

    assertThat(getSavedMsByItem()).isEqualTo(Map.of(0, 5000L));
  }

  @ParameterizedTest
  @ValueSource(doubles = {-1, 0.5, 6, 2001, 1e15})
  void creditsNoItemForInvalidReading(double slide) {
    defineSlides("");

    saveOnSlide(startOnSlide(slide), slide, 5000);

    assertThat(getSavedTime("deck")).hasSeconds(5);
    assertThat(getSavedMsByItem()).isEmpty();
  }

  @Test
  void creditsBothPartsOfIntervalAcrossMidnightToSameItem() {
    defineSlides("period=DAILY");
    clock.set("2026-11-03T23:59:58Z");

    saveOnSlide(startOnSlide(1), 5, 4000);

    assertThat(mapEvidenceByPeriod(ItemTimeTest::getMsByItem))
        .isEqualTo(Map.of("2026-11-03", Map.of(1, 2000L), "2026-11-04", Map.of(1, 2000L)));
  }

  @Test
  void dropsExactlyTheTimeThatExclusiveGroupSavedFirst() {
    defineTask(DWELL_TASK + "exclusive=study");
    defineSlides("exclusive=study");
    SessionClient client = startOnSlide(0);
    startSession("read").sendSave(2000);

    applyWithoutSave(client, 1, 1000);
    saveOnSlide(client, 1, 3000);

    assertThat(getSavedMsByItem()).isEqualTo(Map.of(0, 1000L, 1, 3000L));
  }

  @Test
  void keepsItemTimeBeforeWindowThatWasShortenedDuringSession() {
    defineSlides("");
    SessionClient client = startOnSlide(0);
    defineSlides("closes_at=" + clock.instant().plusSeconds(3));

    saveOnSlide(client, 0, 4000);

    assertThat(getSavedMsByItem()).isEqualTo(Map.of(0, 3000L));
  }

  @Test
  void keepsTimeOfEachItemWhileSavesFail() {
    defineSlides("");
    SessionClient client = startOnSlide(0);

    IntStream.range(1, 6).forEach(slide -> applyWithoutSave(client, slide, 6000));
    assertThat(client.session.isMilestoneDue()).isTrue();
    readSlide(client, 5, 5000);

    assertThat(client.isDone()).isTrue();
  }

  @Test
  void evaluatesSavedTimeAgainstEditedSettings() {
    defineSlides("");
    SessionClient client = startOnSlide(0);
    readSlide(client, 0, 5000);
    readSlide(client, 1, 3000);
    readSlide(client, 5, 5000);
    assertThat(getStatus("deck").progress().current()).isEqualTo(2);

    defineSlides("slide_count=5");
    assertThat(getStatus("deck").progress().current()).isOne();
    defineSlides("need_seconds=3");
    assertThat(getStatus("deck").progress().current()).isEqualTo(3);
  }

  static LongStream listSeeds() {
    return LongStream.range(0, 20);
  }

  @ParameterizedTest
  @MethodSource("listSeeds")
  void partitionsElapsedTimeAmongItemsForForkedSessions(long seed) {
    defineSlides("need_seconds=999");
    Random random = new Random(seed);
    List<SessionClient> clients = new ArrayList<>(List.of(startOnSlide(0)));
    for (int step = 0; step < 100; step++) {
      SessionClient client = clients.get(random.nextInt(clients.size()));
      switch (random.nextInt(5)) {
        case 0 -> clients.add(client.fork());
        case 1, 2 -> applyWithoutSave(client, random.nextInt(6), random.nextInt(1000));
        default -> saveOnSlide(client, random.nextInt(6), random.nextInt(1000));
      }
    }

    Evidence saved = getStatus("deck").taskProgress().evidence();
    List<Spans> itemTimes = List.copyOf(ItemTracks.getTimeByItem(saved).values());
    assertThat(Spans.unionOf(itemTimes)).isEqualTo(saved.time());
    assertThat(itemTimes.stream().mapToLong(Spans::total).sum())
        .isPositive()
        .isEqualTo(saved.time().total());
  }

  private void defineSlides(String overrides) {
    defineTask(
        "task_key=deck evaluator=slides period=ONCE points=5 slide_count=6 need_seconds=5 "
            + overrides,
        SLIDES);
  }

  private SessionClient startOnSlide(double slide) {
    return startSession("deck", "case", Readings.of("slide", slide));
  }

  /** Reports {@code slide}, then sends the requested heartbeats, and one after {@code stayMs}. */
  private void readSlide(SessionClient client, int slide, long stayMs) {
    Heartbeat heartbeat = new Heartbeat(false, false, Readings.of("slide", slide));
    client.sendHeartbeat(0, heartbeat);
    for (long remainingMs = stayMs; remainingMs > 0; ) {
      long delayMs = Math.min(remainingMs, client.session.getNextHeartbeatDelay().toMillis());
      client.sendHeartbeat(delayMs, heartbeat);
      remainingMs -= delayMs;
    }
  }

  private void saveOnSlide(SessionClient client, double slide, long afterMs) {
    client.sendHeartbeat(afterMs, new Heartbeat(false, true, Readings.of("slide", slide)));
  }

  /** Applies a heartbeat whose save fails. */
  private void applyWithoutSave(SessionClient client, int slide, long afterMs) {
    clock.advance(afterMs);
    client.session =
        client
            .session
            .applyHeartbeat(
                new Heartbeat(false, false, Readings.of("slide", slide)), clock.instant())
            .recordFailedSave(client.session, clock.instant());
  }

  private Map<Integer, Long> getSavedMsByItem() {
    return getMsByItem(getStatus("deck").taskProgress().evidence());
  }

  private static Map<Integer, Long> getMsByItem(Evidence evidence) {
    Map<Integer, Long> msByItem = new TreeMap<>();
    ItemTracks.getTimeByItem(evidence).forEach((item, time) -> msByItem.put(item, time.total()));
    return msByItem;
  }
}
