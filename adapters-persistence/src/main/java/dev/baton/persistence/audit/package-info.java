/** The audit log of operations performed with API keys. */
@NullMarked
package dev.baton.persistence.audit;

import org.jspecify.annotations.NullMarked;
