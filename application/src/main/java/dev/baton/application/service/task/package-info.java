/** Use cases that define tasks and apply their edits to accounts. */
@NullMarked
package dev.baton.application.service.task;

import org.jspecify.annotations.NullMarked;
