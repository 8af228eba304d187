/** A user's recorded activity, as grow-only sets that can be merged in any order. */
@NullMarked
package dev.baton.domain.evidence;

import org.jspecify.annotations.NullMarked;
