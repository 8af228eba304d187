/** Balances and ledger entries. They reference tasks only by key. */
@NullMarked
package dev.baton.domain.points;

import org.jspecify.annotations.NullMarked;
