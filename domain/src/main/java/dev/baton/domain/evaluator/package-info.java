/**
 * The plugin API: the evaluator interfaces, their signals and their settings. It depends on
 * evidence, but not on sessions or storage.
 *
 * <p>A plugin implements one subtype of {@link dev.baton.domain.evaluator.Evaluator}, describes it
 * with an {@link dev.baton.domain.evaluator.EvaluatorType}, and provides that through an {@link
 * dev.baton.domain.evaluator.EvaluatorPlugin}.
 */
@NullMarked
package dev.baton.domain.evaluator;

import org.jspecify.annotations.NullMarked;
