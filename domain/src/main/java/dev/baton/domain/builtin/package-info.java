/**
 * The built-in evaluators. No other code references them: they are loaded like any other plugin.
 */
@NullMarked
package dev.baton.domain.builtin;

import org.jspecify.annotations.NullMarked;
