/**
 * The test kit for evaluators, which is published as the {@code kit} classifier of {@code
 * dev.baton:domain}. Start with {@link dev.baton.kit.EvaluatorKit}.
 */
package dev.baton.kit;
