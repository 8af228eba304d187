/**
 * The task endpoints for users and for the backend. Settings and progress are serialized without
 * being interpreted.
 */
@NullMarked
package dev.baton.web.in.task;

import org.jspecify.annotations.NullMarked;
