/** Time zones, local dates and task periods. */
@NullMarked
package dev.baton.domain.time;

import org.jspecify.annotations.NullMarked;
