package dev.baton.domain.account;

import dev.baton.domain.evidence.Evidence;
import java.time.Instant;

/** The evidence of one event, check-in or followed completion, and when that occurred. */
public record Observation(Instant at, Evidence evidence) {}
