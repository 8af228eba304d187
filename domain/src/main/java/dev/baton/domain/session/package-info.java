/**
 * The heartbeat protocol: the state in a token, the time that a heartbeat credits, and when it must
 * be saved. It accesses neither storage nor a clock.
 */
@NullMarked
package dev.baton.domain.session;

import org.jspecify.annotations.NullMarked;
