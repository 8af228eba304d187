/** The use case that deletes expired history. */
@NullMarked
package dev.baton.application.service.retention;

import org.jspecify.annotations.NullMarked;
