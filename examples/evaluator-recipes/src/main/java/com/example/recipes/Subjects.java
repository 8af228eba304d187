package com.example.recipes;

import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Event;
import dev.baton.domain.evaluator.EventEvaluator;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evaluator.Setting;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import java.util.Locale;

/**
 * Completes when events have had {@code requiredCount} different subjects, ignoring letter case.
 */
public record Subjects(String eventName, long requiredCount) implements EventEvaluator {
  private static final Setting<String> EVENT =
      Setting.text("event", "The name of the event").givingMeaning();
  private static final Setting<Long> REQUIRED_COUNT =
      Setting.whole("need_count", "How many different subjects", 1, 1000);

  public static final EvaluatorType TYPE =
      EvaluatorType.of(
          "subjects",
          "Act on different subjects",
          settings -> new Subjects(settings.get(EVENT), settings.get(REQUIRED_COUNT)),
          EVENT,
          REQUIRED_COUNT);

  private static final String SEEN_TRACK = "seen";

  @Override
  public Evidence observe(Event event) {
    return event
        .subject()
        .map(subject -> Evidence.of(SEEN_TRACK, Spans.named(subject.toLowerCase(Locale.ROOT))))
        .orElse(Evidence.NONE);
  }

  @Override
  public Progress progress(Evidence evidence) {
    return new Progress(evidence.track(SEEN_TRACK).total(), requiredCount, "subjects");
  }
}
