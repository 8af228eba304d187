/**
 * The composition root: {@code main}, evaluator loading and the Spring configuration. It is the
 * only module that depends on both adapters.
 */
@NullMarked
package dev.baton.bootstrap;

import org.jspecify.annotations.NullMarked;
