/**
 * The adapters for session tokens and receipts: JWTs signed with jjwt. No other package depends on
 * jjwt.
 */
@NullMarked
package dev.baton.web.out.token;

import org.jspecify.annotations.NullMarked;
