package com.example.recipes;

import dev.baton.domain.Invalid;
import dev.baton.domain.evaluator.CompositeEvaluator;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import java.util.List;
import java.util.Set;

/** Completes when more than half of the member tasks are completed. */
public record Electives(List<String> members) implements CompositeEvaluator {
  public static final EvaluatorType TYPE =
      EvaluatorType.of(
          "electives",
          "Complete most of several tasks",
          settings -> new Electives(settings.get(OF)),
          OF);

  private static final String COMPLETED_TRACK = "completed";

  @Override
  public Evidence observe(Set<String> completed) {
    return Evidence.of(
        COMPLETED_TRACK, Spans.unionOf(completed.stream().map(Spans::named).toList()));
  }

  @Override
  public Progress progress(Evidence evidence) {
    return new Progress(evidence.track(COMPLETED_TRACK).total(), getRequiredCount(), "tasks");
  }

  @Override
  public void checkMembers(List<Member> reachable) {
    if (reachable.size() < getRequiredCount()) {
      throw new Invalid("of", "must name at least " + getRequiredCount() + " enabled tasks.");
    }
  }

  private int getRequiredCount() {
    return members.size() / 2 + 1;
  }
}
