/** Balances and ledgers over HTTP: users read theirs, and the backend changes them. */
@NullMarked
package dev.baton.web.in.points;

import org.jspecify.annotations.NullMarked;
