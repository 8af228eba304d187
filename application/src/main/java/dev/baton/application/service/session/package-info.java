/** Use cases that start a session, process its heartbeats and save it. */
@NullMarked
package dev.baton.application.service.session;

import org.jspecify.annotations.NullMarked;
