/**
 * The inbound and outbound HTTP adapters. Each route parses a request, calls one use case and
 * renders the result; it contains no business rules.
 */
@NullMarked
package dev.baton.web;

import org.jspecify.annotations.NullMarked;
