/** The tasks table and each node's cache of it. A new evaluator needs no migration. */
@NullMarked
package dev.baton.persistence.task;

import org.jspecify.annotations.NullMarked;
