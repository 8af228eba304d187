/**
 * The operator's configuration: the properties and the tasks file. An error fails startup with a
 * short report.
 */
@NullMarked
package dev.baton.bootstrap.config;

import org.jspecify.annotations.NullMarked;
