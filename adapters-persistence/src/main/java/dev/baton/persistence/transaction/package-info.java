/** Transaction execution, retries and error classification. It depends on no specific table. */
@NullMarked
package dev.baton.persistence.transaction;

import org.jspecify.annotations.NullMarked;
