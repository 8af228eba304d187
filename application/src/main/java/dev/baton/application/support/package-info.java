/** Services that the use cases share. No adapter calls them. */
@NullMarked
package dev.baton.application.support;

import org.jspecify.annotations.NullMarked;
