/** The executors for blocking work, and the filter that assigns requests to them. */
@NullMarked
package dev.baton.web.in.executor;

import org.jspecify.annotations.NullMarked;
