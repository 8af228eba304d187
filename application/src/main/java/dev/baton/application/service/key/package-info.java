/** The use case that shares signing keys between nodes. */
@NullMarked
package dev.baton.application.service.key;

import org.jspecify.annotations.NullMarked;
