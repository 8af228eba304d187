/**
 * The business rules, which depend only on the JDK. Start with {@code session}, then read {@code
 * account}.
 */
@NullMarked
package dev.baton.domain;

import org.jspecify.annotations.NullMarked;
