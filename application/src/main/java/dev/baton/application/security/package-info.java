/** The identity and permissions of a caller. */
@NullMarked
package dev.baton.application.security;

import org.jspecify.annotations.NullMarked;
