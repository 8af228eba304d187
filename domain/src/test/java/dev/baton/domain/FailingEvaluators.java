package dev.baton.domain;

import dev.baton.domain.evaluator.CompletionEvaluator;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Event;
import dev.baton.domain.evaluator.EventEvaluator;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import java.time.LocalDate;

/**
 * Evaluators that always throw. One counts the event "passed", and the other follows the task
 * "hello".
 */
public final class FailingEvaluators {
  public static final EvaluatorType COUNT =
      EvaluatorType.of("buggy-count", "", settings -> new FailingEventEvaluator());
  public static final EvaluatorType FOLLOWER =
      EvaluatorType.of("buggy-follower", "", settings -> new FailingCompletionEvaluator());

  private FailingEvaluators() {}

  private record FailingEventEvaluator() implements EventEvaluator {
    @Override
    public String eventName() {
      return "passed";
    }

    @Override
    public Evidence observe(Event event) {
      return Evidence.of("seen", Spans.at(1));
    }

    @Override
    public Progress progress(Evidence evidence) {
      throw new ArithmeticException();
    }
  }

  private record FailingCompletionEvaluator() implements CompletionEvaluator {
    @Override
    public String followedTask() {
      return "hello";
    }

    @Override
    public Evidence observe(LocalDate day, LocalDate dayBefore) {
      throw new NoClassDefFoundError();
    }

    @Override
    public Progress progress(Evidence evidence) {
      throw new ArithmeticException();
    }
  }
}
