/** Use cases that read reports and calendars. */
@NullMarked
package dev.baton.application.service.report;

import org.jspecify.annotations.NullMarked;
