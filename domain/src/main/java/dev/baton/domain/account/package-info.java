/** One user's progress and points. All changes go through the aggregate root, {@link Account}. */
@NullMarked
package dev.baton.domain.account;

import org.jspecify.annotations.NullMarked;
