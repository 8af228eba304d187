/** Use cases that read or record progress outside a session. */
@NullMarked
package dev.baton.application.service.progress;

import org.jspecify.annotations.NullMarked;
