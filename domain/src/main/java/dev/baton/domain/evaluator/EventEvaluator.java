package dev.baton.domain.evaluator;

import dev.baton.domain.evidence.Evidence;

/** An evaluator that listens to events of one name, reported by the host's backend. */
public non-sealed interface EventEvaluator extends Evaluator {

  /**
   * {@return the name of the events to receive} If a setting supplies it, declare that setting with
   * {@link Setting#givingMeaning()}.
   */
  String eventName();

  /**
   * {@return the evidence for one event, or {@link Evidence#NONE} to ignore it} An event can be
   * delivered more than once and in any order, so derive the evidence from the event alone: {@code
   * Spans.named(event.id())} to count it, or {@code Spans.named(event.id(), amount)} to add an
   * amount.
   *
   * @param event an event whose name is {@link #eventName()}
   */
  Evidence observe(Event event);

  @Override
  default Trigger trigger() {
    return Trigger.event(eventName());
  }
}
