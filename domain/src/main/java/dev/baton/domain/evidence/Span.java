package dev.baton.domain.evidence;

/**
 * A range of integers.
 *
 * @param from the start, inclusive
 * @param to the end, exclusive
 */
public record Span(long from, long to) {
  /** {@return the number of integers in the range} */
  public long length() {
    return to - from;
  }
}
