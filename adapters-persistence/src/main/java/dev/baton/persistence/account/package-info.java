/**
 * The tables of all user activity. A lock on the account row guards that user's rows in all of
 * them.
 */
@NullMarked
package dev.baton.persistence.account;

import org.jspecify.annotations.NullMarked;
