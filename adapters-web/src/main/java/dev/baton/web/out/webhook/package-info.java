/** Sends webhook events according to the Standard Webhooks specification. */
@NullMarked
package dev.baton.web.out.webhook;

import org.jspecify.annotations.NullMarked;
