/** Presence checks: when they are due, and how they limit the credited time. */
@NullMarked
package dev.baton.domain.presence;

import org.jspecify.annotations.NullMarked;
