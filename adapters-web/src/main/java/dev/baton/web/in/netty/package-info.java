/**
 * The Netty handlers for the heartbeat route. They are an optimization, and the rest of the code
 * can be read without them. WebFlux dispatch costs more than processing a heartbeat, so that route
 * bypasses WebFlux. Request limits and CORS are therefore applied here, before both.
 */
@NullMarked
package dev.baton.web.in.netty;

import org.jspecify.annotations.NullMarked;
