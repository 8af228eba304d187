/**
 * Creates the use cases and passes their settings to the adapters. It contains no business logic.
 */
@NullMarked
package dev.baton.bootstrap.wiring;

import org.jspecify.annotations.NullMarked;
