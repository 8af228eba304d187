/** Value types that both the inbound and the outbound ports use. */
@NullMarked
package dev.baton.application.model;

import org.jspecify.annotations.NullMarked;
