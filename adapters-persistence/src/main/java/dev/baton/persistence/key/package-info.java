/** The table that holds the generated signing key. */
@NullMarked
package dev.baton.persistence.key;

import org.jspecify.annotations.NullMarked;
