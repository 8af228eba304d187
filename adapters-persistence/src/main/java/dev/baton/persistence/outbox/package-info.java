/** The outbox table. Nodes divide its deliveries by skipping rows that another node has locked. */
@NullMarked
package dev.baton.persistence.outbox;

import org.jspecify.annotations.NullMarked;
