package dev.baton.kit.test;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.domain.builtin.CountEvaluator;
import dev.baton.domain.evaluator.BeatEvaluator;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Event;
import dev.baton.domain.evaluator.EventEvaluator;
import dev.baton.domain.evaluator.Interval;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.evidence.Totals;
import dev.baton.kit.EvaluatorKit;
import dev.baton.kit.SampleEvent;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Tests that the kit reports the violated invariant and its fix for deliberately incorrect
 * evaluators.
 */
class EvaluatorKitTest {
  private static final String TRACK = "track";

  @Test
  void rejectsNonCommutativeMerge() {
    assertViolation(
        "merge is commutative",
        "Remove the override of merge()",
        interval -> observeDepth(interval),
        (one, other) -> other);
  }

  @Test
  void rejectsNonIdempotentMerge() {
    assertViolation(
        "merge is idempotent",
        "Spans.named(event.id(), amount)",
        interval -> observeDepth(interval),
        (one, other) ->
            Evidence.of(TRACK, Spans.of(0, one.track(TRACK).total() + other.track(TRACK).total())));
  }

  @Test
  void rejectsNonAssociativeMerge() {
    assertViolation(
        "merge is associative",
        "Remove the override of merge()",
        interval -> Evidence.of("hand", Spans.of(0, getDepth(interval) % 3 + 1)),
        (one, other) ->
            one.isEmpty()
                    || (!other.isEmpty()
                        && other.track("hand").total() == one.track("hand").total() % 3 + 1)
                ? other
                : one);
  }

  @Test
  void rejectsMergeThatDropsTimeTrack() {
    assertViolation(
        "keeps all credited time",
        "Start merge() from one.union(other)",
        interval -> observeDepth(interval),
        (one, other) -> Evidence.of(TRACK, one.union(other).track(TRACK)));
  }

  @Test
  void rejectsNonDeterministicObserve() {
    AtomicLong callCount = new AtomicLong();

    assertViolation(
        "sent again",
        "no counter, clock or random number",
        interval -> Evidence.of(TRACK, Spans.at(callCount.incrementAndGet())),
        Evidence::union);
  }

  @Test
  void rejectsTrackNameThatIsNotValidUnicode() {
    assertViolation(
        "encoded as UTF-8",
        "Use constants",
        interval -> observeDepth(interval).with("\ud800", Spans.at(1)),
        Evidence::union);
  }

  @Test
  void rejectsTracksThatExceedTokenLimit() {
    assertViolation(
        "token stays within its size limit",
        "identify items by number",
        interval ->
            observeDepth(interval).with("at " + interval.to().getEpochSecond(), Spans.at(1)),
        Evidence::union);
  }

  @Test
  void rejectsTooManySpansInOneHeartbeat() {
    assertViolation(
        "size limit of 64 spans",
        "only a few spans",
        interval -> Evidence.of(TRACK, createSeparateSpans(100)),
        Evidence::union);
  }

  @Test
  void rejectsUnboundedEvidence() {
    Evidence evidence = Evidence.of(TRACK, createSeparateSpans(12_001));

    assertViolation("within 12000 spans", "Override merge()", _ -> evidence, Evidence::union);
  }

  @Test
  void rejectsSamplesThatDoNotCompleteTask() {
    assertViolation(
        "reach only Progress[current=1, target=10",
        "Pass more samples",
        _ -> Evidence.of(TRACK, Spans.at(1)),
        Evidence::union);
  }

  @Test
  void rejectsTargetThatEmptyEvidenceReaches() {
    assertViolation(
        "empty evidence",
        "below its target",
        new DepthEvaluator(_ -> 10, UnaryOperator.identity()));
  }

  @Test
  void rejectsDecreasingProgress() {
    assertViolation(
        "never gives less progress",
        "shown()",
        new DepthEvaluator(depth -> depth % 11, UnaryOperator.identity()));
  }

  @Test
  void rejectsObservedNumbersThatCountedDrops() {
    assertViolation(
        "no more progress than a save",
        "Make observe() omit",
        new DepthEvaluator(depth -> depth, spans -> spans.minus(Spans.at(0))));
  }

  @Test
  void rejectsProgressThatOnlyCountedDerives() {
    assertViolation(
        "detects that the target is reached",
        "tracks that observe() returns",
        new DepthEvaluator(depth -> depth / 10, spans -> Spans.of(0, spans.total() * 100)));
  }

  @Test
  void rejectsMinimumIntervalLengthAsTimeOnItem() {
    EvaluatorKit kit =
        EvaluatorKit.of(
            EvaluatorType.ofBeats("wrong", "", _ -> new SingleIntervalSlides()), Map.of());

    assertThatThrownBy(() ->
            kit.checkBeats(
                Map.of("slide", 1), Map.of("slide", 1), Map.of("slide", 2), Map.of("slide", 2)))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(
            "more frequent heartbeats", "current=2", "current=0", "implement ItemTimeEvaluator");
  }

  @Test
  void namesCheckMethodThatMatchesEvaluator() {
    EvaluatorKit kit = EvaluatorKit.of(CountEvaluator.TYPE, Map.of("event", "a", "need_count", 1));

    assertThatThrownBy(() -> kit.checkCheckIns("2027-03-01"))
        .hasMessageContaining("Call checkEvents() instead");
  }

  private static Spans createSeparateSpans(int count) {
    return Spans.ofEdges(LongStream.range(0, 2L * count).toArray());
  }

  private static void assertViolation(
      String invariant,
      String fix,
      Function<Interval, Evidence> observe,
      BinaryOperator<Evidence> merge) {
    assertViolation(invariant, fix, new StubEvaluator(observe, merge));
  }

  private static void assertViolation(String invariant, String fix, BeatEvaluator evaluator) {
    EvaluatorKit kit =
        EvaluatorKit.of(EvaluatorType.ofBeats("wrong", "", _ -> evaluator), Map.of());

    assertThatThrownBy(() ->
            kit.checkBeats(
                Map.of("depth", 0),
                Map.of("depth", 3),
                Map.of("depth", 5),
                Map.of("depth", 9),
                Map.of("depth", 10),
                Map.of("depth", 14)))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(invariant, fix);
  }

  private static long getDepth(Interval interval) {
    return (long) interval.after().get("depth").orElse(0);
  }

  private static Evidence observeDepth(Interval interval) {
    return Evidence.of(TRACK, Spans.of(0, getDepth(interval)));
  }

  private record DepthEvaluator(LongUnaryOperator toProgress, UnaryOperator<Spans> toCounted)
      implements BeatEvaluator {
    @Override
    public Evidence observe(Interval interval) {
      return observeDepth(interval);
    }

    @Override
    public Evidence counted(Evidence saved) {
      return saved.with(TRACK, toCounted.apply(saved.track(TRACK)));
    }

    @Override
    public Progress progress(Totals totals) {
      return new Progress(toProgress.applyAsLong(totals.of(TRACK)), 10, "steps");
    }
  }

  /** Counts a slide only if one interval stays on it for five seconds. */
  private record SingleIntervalSlides() implements BeatEvaluator {
    @Override
    public List<String> remembered() {
      return List.of("slide");
    }

    @Override
    public Evidence observe(Interval interval) {
      return interval.before().equals(interval.after()) && interval.length().toMillis() >= 5000
          ? Evidence.of(TRACK, Spans.at((long) interval.after().get("slide").orElse(0)))
          : Evidence.NONE;
    }

    @Override
    public Progress progress(Totals totals) {
      return new Progress(totals.of(TRACK), 2, "slides");
    }
  }

  private record StubEvaluator(
      Function<Interval, Evidence> observer, BinaryOperator<Evidence> merger)
      implements BeatEvaluator {
    @Override
    public Evidence observe(Interval interval) {
      return observer.apply(interval);
    }

    @Override
    public Evidence merge(Evidence one, Evidence other) {
      return merger.apply(one, other);
    }

    @Override
    public Progress progress(Totals totals) {
      return new Progress(totals.of(TRACK), 10, "steps");
    }
  }

  @Test
  void passesTheTimeOfASampleEvent() {
    EvaluatorKit kit =
        EvaluatorKit.of(EvaluatorType.of("days", "", _ -> new EventDays()), Map.of());
    SampleEvent event = SampleEvent.of(Map.of());

    assertThatThrownBy(() -> kit.checkEvents(event, event)).isInstanceOf(AssertionError.class);
    kit.checkEvents(event.at("2027-03-01T09:00:00Z"), event.at("2027-03-02T09:00:00Z"));
  }

  private record EventDays() implements EventEvaluator {
    @Override
    public String eventName() {
      return "order";
    }

    @Override
    public Evidence observe(Event event) {
      return Evidence.of("days", Spans.at(event.occurredAt().getEpochSecond() / 86_400));
    }

    @Override
    public Progress progress(Evidence evidence) {
      return new Progress(evidence.track("days").total(), 2, "days");
    }
  }
}
