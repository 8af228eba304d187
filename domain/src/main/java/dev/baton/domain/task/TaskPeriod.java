package dev.baton.domain.task;

import java.time.LocalDate;

/** One task in the period that starts on that date. */
public record TaskPeriod(TaskId task, LocalDate periodStart) {}
