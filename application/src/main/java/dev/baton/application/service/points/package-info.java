/** The use case that adjusts a balance. */
@NullMarked
package dev.baton.application.service.points;

import org.jspecify.annotations.NullMarked;
