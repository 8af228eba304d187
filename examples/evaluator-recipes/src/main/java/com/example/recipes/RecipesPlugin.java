package com.example.recipes;

import dev.baton.domain.evaluator.EvaluatorPlugin;
import dev.baton.domain.evaluator.EvaluatorType;
import java.util.List;

/** Provides every evaluator of this project. */
public final class RecipesPlugin implements EvaluatorPlugin {
  @Override
  public List<EvaluatorType> types() {
    return List.of(
        Spend.TYPE,
        Slides.TYPE,
        SeenLines.TYPE,
        Pages.TYPE,
        Subjects.TYPE,
        Fullscreen.TYPE,
        CheckInDays.TYPE,
        CompletedDays.TYPE,
        Electives.TYPE);
  }
}
