/**
 * Authentication of users by the host's JWT, and of the backend by API key. Neither credential is
 * accepted in place of the other.
 */
@NullMarked
package dev.baton.web.in.security;

import org.jspecify.annotations.NullMarked;
