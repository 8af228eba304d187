package dev.baton.domain.evaluator;

import java.util.List;

/**
 * The service interface that a plugin jar provides to {@link java.util.ServiceLoader}. The
 * implementation needs a public constructor without parameters, and its binary name must be listed
 * in {@code META-INF/services/dev.baton.domain.evaluator.EvaluatorPlugin}.
 */
public interface EvaluatorPlugin {
  /** {@return the evaluator types that this plugin provides} It is called once, at startup. */
  List<EvaluatorType> types();
}
