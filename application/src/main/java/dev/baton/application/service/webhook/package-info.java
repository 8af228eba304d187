/** Use cases that register webhook endpoints and deliver events to them. */
@NullMarked
package dev.baton.application.service.webhook;

import org.jspecify.annotations.NullMarked;
