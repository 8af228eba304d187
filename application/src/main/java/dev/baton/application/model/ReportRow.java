package dev.baton.application.model;

import dev.baton.domain.account.UserId;

/** A row of a report over all users, with the user that it belongs to. */
public record ReportRow<T>(UserId user, T item) {}
