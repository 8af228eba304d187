/**
 * The outbound ports: the interfaces that the use cases require from adapters. Storage ports are
 * called inside a transaction of {@link TransactionRunner}.
 */
@NullMarked
package dev.baton.application.port.out;

import org.jspecify.annotations.NullMarked;
