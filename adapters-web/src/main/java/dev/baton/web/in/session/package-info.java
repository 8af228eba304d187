/**
 * The session start and heartbeat endpoints: their JSON, and the thread on which each step runs.
 */
@NullMarked
package dev.baton.web.in.session;

import org.jspecify.annotations.NullMarked;
