/** Completions with their receipts, and the public keys that verify the receipts. */
@NullMarked
package dev.baton.web.in.receipt;

import org.jspecify.annotations.NullMarked;
