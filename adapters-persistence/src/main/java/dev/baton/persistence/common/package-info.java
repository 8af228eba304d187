/**
 * Code shared by all tables: base entities, cursors and column formats. It depends on no specific
 * table.
 */
@NullMarked
package dev.baton.persistence.common;

import org.jspecify.annotations.NullMarked;
