/** Page requests and pages of the list queries. */
@NullMarked
package dev.baton.application.pagination;

import org.jspecify.annotations.NullMarked;
