/**
 * The storage ports, implemented with Spring Data JPA for H2 and PostgreSQL. Each package contains
 * one feature's entities, their repository and the adapter that maps them.
 */
@NullMarked
package dev.baton.persistence;

import org.jspecify.annotations.NullMarked;
