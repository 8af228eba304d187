/** Deletes detail rows that are older than the retention period. */
@NullMarked
package dev.baton.persistence.retention;

import org.jspecify.annotations.NullMarked;
