package com.example.recipes;

import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Event;
import dev.baton.domain.evaluator.EventEvaluator;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evaluator.Setting;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;

/** Completes when the amounts of a user's events sum to {@code requiredAmount}. */
public record Spend(String eventName, long requiredAmount) implements EventEvaluator {
  private static final Setting<String> EVENT =
      Setting.text("event", "The name of the event").givingMeaning();
  private static final Setting<Long> REQUIRED_AMOUNT =
      Setting.whole("need_amount", "The required sum, in cents", 1, 1_000_000_000);

  public static final EvaluatorType TYPE =
      EvaluatorType.of(
          "spend",
          "Spend an amount",
          settings -> new Spend(settings.get(EVENT), settings.get(REQUIRED_AMOUNT)),
          EVENT,
          REQUIRED_AMOUNT);

  private static final String SPENT_TRACK = "spent";

  /** Each event id has its own span, whose length is the amount. A duplicate adds nothing. */
  @Override
  public Evidence observe(Event event) {
    long amount = (long) event.readings().get("amount").orElse(0);
    return Evidence.of(SPENT_TRACK, Spans.named(event.id(), amount));
  }

  /** Stops the evidence from growing once it reaches the target. */
  @Override
  public Evidence merge(Evidence one, Evidence other) {
    return Evidence.of(SPENT_TRACK, one.union(other).track(SPENT_TRACK).lowest(requiredAmount));
  }

  @Override
  public Progress progress(Evidence evidence) {
    return new Progress(evidence.track(SPENT_TRACK).total(), requiredAmount, "cents");
  }
}
