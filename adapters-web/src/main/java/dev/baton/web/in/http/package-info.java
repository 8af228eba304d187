/**
 * Request parsing and response serialization shared by all routes. Depends on no specific route.
 */
@NullMarked
package dev.baton.web.in.http;

import org.jspecify.annotations.NullMarked;
