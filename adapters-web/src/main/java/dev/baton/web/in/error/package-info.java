/**
 * Error responses as RFC 9457 problems. None includes the request path, which may contain a token.
 */
@NullMarked
package dev.baton.web.in.error;

import org.jspecify.annotations.NullMarked;
