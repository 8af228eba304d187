package dev.baton.domain.evaluator;

import dev.baton.domain.evidence.Spans;

/**
 * The covered parts of a range, such as the played parts of a video.
 *
 * @param length the exclusive end of the range, which starts at zero
 * @param spans the covered numbers
 */
public record Parts(long length, Spans spans) {}
