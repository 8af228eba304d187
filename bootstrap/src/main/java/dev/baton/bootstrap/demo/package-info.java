/** A simulated host site that signs in any user. It is active only in the {@code demo} profile. */
@NullMarked
package dev.baton.bootstrap.demo;

import org.jspecify.annotations.NullMarked;
