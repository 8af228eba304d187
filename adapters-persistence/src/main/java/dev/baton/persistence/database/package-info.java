/**
 * The H2 and PostgreSQL specifics, beyond JDBC, that make commits durable and recover from
 * failures.
 */
@NullMarked
package dev.baton.persistence.database;

import org.jspecify.annotations.NullMarked;
