package dev.baton.kit.test;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.domain.Invalid;
import dev.baton.domain.builtin.CountEvaluator;
import dev.baton.domain.evaluator.BeatEvaluator;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Event;
import dev.baton.domain.evaluator.EventEvaluator;
import dev.baton.domain.evaluator.Interval;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evaluator.Setting;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.evidence.Totals;
import dev.baton.kit.EvaluatorKit;
import dev.baton.kit.SampleEvent;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests which fix the kit names for a setting that changes the evidence, and that it works. */
class SettingChangeVerifierTest {
  private static final String TRACK = "track";
  private static final Setting<Long> LIMIT = Setting.whole("limit", "", 1, 100);
  private static final Spans ALL_NUMBERS = Spans.of(0, Long.MAX_VALUE);

  @Test
  void suggestsCountedForSlideCount() {
    BiFunction<Long, Interval, Spans> observe =
        (slideCount, interval) ->
            Spans.at(getReading(interval, "slide")).intersection(Spans.of(1, slideCount + 1));

    assertThatThrownBy(() -> checkSlides(LIMIT, observe, _ -> ALL_NUMBERS))
        .hasMessageContainingAll("with limit at 1,", "override counted()")
        .hasMessageNotContaining("givingMeaning");
    checkSlides(LIMIT, observe, slideCount -> Spans.of(1, slideCount + 1));
  }

  @Test
  void suggestsGivingMeaningForThresholdOnAnotherReading() {
    assertSuggestsGivingMeaning((minZoom, interval) ->
        getReading(interval, "zoom") >= minZoom
            ? Spans.at(getReading(interval, "slide"))
            : Spans.NONE);
  }

  @Test
  void editsASettingUpToTheLimitThatTheFactoryAccepts() {
    Function<Long, Spans> observeFromLimit =
        limit -> {
          if (limit > 50) {
            throw new Invalid("limit", "must not exceed 50.");
          }
          return limit < 40 ? ALL_NUMBERS : Spans.NONE;
        };

    assertThatThrownBy(() -> checkLessons(observeFromLimit, _ -> ALL_NUMBERS))
        .hasMessageContaining("with limit at 50,");
  }

  @Test
  void requiresTheFactoryToRejectAValueWithInvalid() {
    assertThatThrownBy(
            () -> checkLessons(limit -> Spans.of(0, 9 + 9 / (limit - 1)), _ -> ALL_NUMBERS))
        .hasMessageContainingAll("with limit at 1", "ArithmeticException", "throw new Invalid");
  }

  @Test
  void suggestsGivingMeaningForConditionOnTime() {
    assertSuggestsGivingMeaning((slideCount, interval) ->
        getReading(interval, "slide") <= slideCount
            ? Spans.between(interval.from(), interval.to())
            : Spans.NONE);
  }

  @Test
  void suggestsGivingMeaningForUnitOfNumbers() {
    assertSuggestsGivingMeaning(
        (sectionSize, interval) -> Spans.at(getReading(interval, "zoom") / sectionSize));
  }

  @Test
  void suggestsProgressForFilterInEventEvaluator() {
    Function<Long, Spans> getLessons = lessonCount -> Spans.of(1, lessonCount + 1);

    assertThatThrownBy(() -> checkLessons(getLessons, _ -> ALL_NUMBERS))
        .hasMessageContainingAll("with limit at 1,", "apply it in progress()")
        .hasMessageNotContainingAny("givingMeaning", "counted()");
    checkLessons(_ -> ALL_NUMBERS, getLessons);
  }

  @ParameterizedTest
  @ValueSource(strings = {"event", "distinct", "reading", "min_value"})
  void suggestsGivingMeaningForSettingsOfCount(String undeclared) {
    List<Setting<?>> settings =
        CountEvaluator.TYPE.settings().stream()
            .<Setting<?>>map(
                setting -> setting.name().equals(undeclared) ? withoutMeaning(setting) : setting)
            .toList();
    EvaluatorKit kit =
        EvaluatorKit.of(
            new EvaluatorType("count", "", settings, CountEvaluator.TYPE.factory()),
            Map.of(
                "event",
                "passed",
                "need_count",
                2,
                "distinct",
                true,
                "reading",
                "score",
                "min_value",
                80));
    SampleEvent[] events = {
      SampleEvent.of("a", Map.of("score", 80)), SampleEvent.of("b", Map.of("score", 90))
    };

    assertThatThrownBy(() -> kit.checkEvents(events))
        .hasMessageContainingAll("givingMeaning()", "with " + undeclared)
        .hasMessageNotContainingAny("counted()", "progress()");
    kit.tolerating(undeclared).checkEvents(events);
  }

  private static void assertSuggestsGivingMeaning(BiFunction<Long, Interval, Spans> observe) {
    Consumer<Setting<Long>> check = setting -> checkSlides(setting, observe, _ -> ALL_NUMBERS);

    assertThatThrownBy(() -> check.accept(LIMIT))
        .hasMessageContainingAll("with limit at", "givingMeaning()")
        .hasMessageNotContaining("counted()");
    check.accept(LIMIT.givingMeaning());
  }

  private static void checkSlides(
      Setting<Long> setting,
      BiFunction<Long, Interval, Spans> observe,
      Function<Long, Spans> getCountedNumbers) {
    EvaluatorType type =
        EvaluatorType.ofBeats(
            "slides",
            "",
            settings ->
                new SlideEvaluator(
                    interval -> observe.apply(settings.get(setting), interval),
                    getCountedNumbers.apply(settings.get(setting))),
            setting);
    EvaluatorKit.of(type, Map.of("limit", 3))
        .checkBeats(
            Map.of(),
            Map.of("slide", 1, "zoom", 3),
            Map.of("slide", 2, "zoom", 50),
            Map.of("slide", 3, "zoom", 70));
  }

  private static void checkLessons(
      Function<Long, Spans> getObservedNumbers, Function<Long, Spans> getCountedNumbers) {
    EvaluatorType type =
        EvaluatorType.of(
            "lessons",
            "",
            settings ->
                new LessonEvaluator(
                    getObservedNumbers.apply(settings.get(LIMIT)),
                    getCountedNumbers.apply(settings.get(LIMIT))),
            LIMIT);
    EvaluatorKit.of(type, Map.of("limit", 3))
        .checkEvents(SampleEvent.of(Map.of("lesson", 1)), SampleEvent.of(Map.of("lesson", 3)));
  }

  private static long getReading(Interval interval, String name) {
    return (long) interval.after().get(name).orElse(0);
  }

  private static <T> Setting<T> withoutMeaning(Setting<T> setting) {
    return new Setting<>(
        setting.name(),
        setting.help(),
        setting.type(),
        setting.min(),
        setting.max(),
        setting.byDefault(),
        setting.required(),
        false);
  }

  private record SlideEvaluator(Function<Interval, Spans> observer, Spans countedNumbers)
      implements BeatEvaluator {
    @Override
    public Evidence observe(Interval interval) {
      return Evidence.of(TRACK, observer.apply(interval));
    }

    @Override
    public Evidence counted(Evidence saved) {
      return saved.with(TRACK, saved.track(TRACK).intersection(countedNumbers));
    }

    @Override
    public Progress progress(Totals totals) {
      return new Progress(totals.of(TRACK), 2, "slides");
    }
  }

  private record LessonEvaluator(Spans observedNumbers, Spans countedNumbers)
      implements EventEvaluator {
    @Override
    public String eventName() {
      return "finished";
    }

    @Override
    public Evidence observe(Event event) {
      Spans lesson = Spans.at((long) event.readings().get("lesson").orElse(0));
      return Evidence.of(TRACK, lesson.intersection(observedNumbers));
    }

    @Override
    public Progress progress(Evidence evidence) {
      return new Progress(evidence.track(TRACK).intersection(countedNumbers).total(), 2, "lessons");
    }
  }
}
