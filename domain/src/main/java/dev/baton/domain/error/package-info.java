/** The exceptions with which business rules reject a request. */
@NullMarked
package dev.baton.domain.error;

import org.jspecify.annotations.NullMarked;
