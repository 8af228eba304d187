/** Webhook events, endpoints and deliveries, with the retry schedule. */
@NullMarked
package dev.baton.application.webhook;

import org.jspecify.annotations.NullMarked;
