package dev.baton.domain.task;

import dev.baton.domain.TextValidator;

/** The host's identifier for the page or recording that time is spent on. */
public record CaseId(String value) {
  public static final int MAX_BYTES = 128;

  public CaseId {
    value = TextValidator.normalizeName("case_id", value, MAX_BYTES);
  }
}
