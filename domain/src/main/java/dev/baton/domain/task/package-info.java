/** Task definitions, the catalog and its edits. It does not depend on any user's progress. */
@NullMarked
package dev.baton.domain.task;

import org.jspecify.annotations.NullMarked;
