package dev.baton.domain.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable set of non-negative integers, stored as sorted spans that are neither overlapping
 * nor adjacent. The numbers can be epoch milliseconds, playback positions, days or any other unit.
 */
public final class Spans {
  /** The empty set. */
  public static final Spans NONE = new Spans(new long[0]);

  /** Keeps the end of a span that starts at a 62-bit hash within a {@code long}. */
  private static final long MAX_NAMED_LENGTH = 1L << 62;

  /** The alternating start and end of each span, in strictly ascending order. */
  private final long[] edges;

  private Spans(long[] edges) {
    this.edges = edges;
  }

  /**
   * {@return the non-negative integers in a range, which are none unless {@code from < to}}
   *
   * @param from the start, inclusive
   * @param to the end, exclusive
   */
  public static Spans of(long from, long to) {
    long start = Math.max(0, from);
    return start < to ? new Spans(new long[] {start, to}) : NONE;
  }

  /**
   * {@return the set whose spans have these edges}
   *
   * @param edges the alternating start and end of each span
   * @throws IllegalArgumentException unless {@code edges} are non-negative, strictly ascending and
   *     even in number
   */
  public static Spans ofEdges(long... edges) {
    for (int i = 0; i < edges.length; i++) {
      if (edges[i] <= (i == 0 ? -1 : edges[i - 1]) || edges.length % 2 == 1) {
        throw new IllegalArgumentException(
            "edges must be non-negative, strictly ascending and even in number");
      }
    }
    return new Spans(edges.clone());
  }

  /**
   * {@return the epoch milliseconds between two instants}
   *
   * @param from the start, inclusive
   * @param to the end, exclusive
   */
  public static Spans between(Instant from, Instant to) {
    return of(from.toEpochMilli(), to.toEpochMilli());
  }

  /**
   * {@return the set that contains only {@code point}, or the empty set if it is negative}
   *
   * @param point the number
   */
  public static Spans at(long point) {
    return of(point, point + 1);
  }

  /**
   * {@return a set of one number that identifies {@code name}} The number is the first 62 bits of
   * the name's SHA-256, which makes collisions negligible.
   *
   * @param name any text, such as an event's id or subject
   */
  public static Spans named(String name) {
    return named(name, 1);
  }

  /**
   * {@return a span of {@code length} numbers that starts at the number of {@link #named(String)}}
   * The total of a union of such spans is the sum of their lengths, in which each name counts once,
   * with its greatest length.
   *
   * <p>An overlap can only lower the sum. Its probability is about the number of names times the
   * sum, divided by 2<sup>62</sup>: 1 in 400,000 for 10,000 names that sum to a billion.
   *
   * @param name any text, such as an event's id
   * @param length the amount to add. Zero or less gives the empty set
   * @throws IllegalArgumentException if {@code length} exceeds 2<sup>62</sup>
   * @since 0.3.0
   */
  public static Spans named(String name, long length) {
    if (length > MAX_NAMED_LENGTH) {
      throw new IllegalArgumentException(
          "length (" + length + ") must not exceed " + MAX_NAMED_LENGTH + ".");
    }
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(name.getBytes(UTF_8));
      long start = ByteBuffer.wrap(hash).getLong() >>> 2;
      return of(start, start + Math.max(0, length));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("The required algorithm SHA-256 is not available", e);
    }
  }

  /**
   * {@return the union of {@code sets}} It merges by divide and conquer to avoid quadratic cost on
   * long lists.
   *
   * @param sets any number of sets
   */
  public static Spans unionOf(List<Spans> sets) {
    if (sets.size() < 2) {
      return sets.isEmpty() ? NONE : sets.getFirst();
    }
    int half = sets.size() / 2;
    return unionOf(sets.subList(0, half)).union(unionOf(sets.subList(half, sets.size())));
  }

  /**
   * {@return whether the set contains the epoch millisecond of {@code instant}}
   *
   * @param instant the instant to look up
   */
  public boolean contains(Instant instant) {
    return !intersection(at(instant.toEpochMilli())).isEmpty();
  }

  /**
   * {@return the numbers that are in either set}
   *
   * @param other the other set
   */
  public Spans union(Spans other) {
    return combine(other, (inThis, inOther) -> inThis || inOther);
  }

  /**
   * {@return the numbers that are in both sets}
   *
   * @param other the other set
   */
  public Spans intersection(Spans other) {
    return combine(other, (inThis, inOther) -> inThis && inOther);
  }

  /**
   * {@return the numbers of this set that are not in {@code other}}
   *
   * @param other the numbers to remove
   */
  public Spans minus(Spans other) {
    return combine(other, (inThis, inOther) -> inThis && !inOther);
  }

  /** {@return the lowest number as an instant, or empty if the set is empty} */
  public Optional<Instant> findFirstInstant() {
    return isEmpty() ? Optional.empty() : Optional.of(Instant.ofEpochMilli(edges[0]));
  }

  /** {@return the highest number as an instant, or empty if the set is empty} */
  public Optional<Instant> findLastInstant() {
    return isEmpty()
        ? Optional.empty()
        : Optional.of(Instant.ofEpochMilli(edges[edges.length - 1] - 1));
  }

  /**
   * {@return the epoch milliseconds at or after {@code start}}
   *
   * @param start the first instant to keep
   */
  public Spans dropBefore(Instant start) {
    return minus(of(0, start.toEpochMilli()));
  }

  /**
   * {@return the epoch milliseconds at or before {@code last}}
   *
   * @param last the last instant to keep
   */
  public Spans dropAfter(Instant last) {
    return intersection(of(0, last.toEpochMilli() + 1));
  }

  /** {@return the number of integers in the set} */
  public long total() {
    long total = 0;
    for (int i = 0; i < edges.length; i += 2) {
      total += edges[i + 1] - edges[i];
    }
    return total;
  }

  /**
   * {@return the number of disjoint spans} Adjacent numbers form one span, so use {@link #total()}
   * to count items.
   */
  public int count() {
    return edges.length / 2;
  }

  /** {@return whether the set has no numbers} */
  public boolean isEmpty() {
    return edges.length == 0;
  }

  /** {@return the alternating start and end of each span, in ascending order} */
  public long[] edges() {
    return edges.clone();
  }

  /** {@return the spans in ascending order} */
  public List<Span> list() {
    return IntStream.range(0, count())
        .mapToObj(i -> new Span(edges[2 * i], edges[2 * i + 1]))
        .toList();
  }

  /**
   * {@return the lowest {@code count} spans, or all of them if there are fewer}
   *
   * @param count the maximum number of spans
   */
  public Spans first(int count) {
    return new Spans(Arrays.copyOf(edges, 2 * Math.min(count, count())));
  }

  /**
   * {@return the lowest {@code amount} numbers, or all of them if there are fewer}
   *
   * @param amount the maximum number of integers
   */
  public Spans lowest(long amount) {
    long remaining = amount;
    for (Span span : list()) {
      if (span.length() >= remaining) {
        return intersection(of(0, span.from() + remaining));
      }
      remaining -= span.length();
    }
    return this;
  }

  /**
   * {@return the smallest superset with at most {@code count} spans} It keeps only the widest gaps.
   *
   * @param count the maximum number of spans, at least 1
   */
  public Spans outline(int count) {
    if (isEmpty()) {
      return this;
    }
    Spans bounds = of(edges[0], edges[edges.length - 1]);
    return bounds.minus(this).list().stream()
        .sorted(Comparator.comparingLong(Span::length).reversed())
        .limit(count - 1L)
        .map(gap -> of(gap.from(), gap.to()))
        .reduce(bounds, Spans::minus);
  }

  private interface Membership {
    boolean isMember(boolean inThis, boolean inOther);
  }

  /**
   * Iterates over the edges of both sets in order. A position is inside a set after an odd number
   * of its edges.
   */
  private Spans combine(Spans other, Membership membership) {
    long[] result = new long[edges.length + other.edges.length];
    int size = 0;
    int i = 0;
    int j = 0;
    while (i < edges.length || j < other.edges.length) {
      long edge = Math.min(getEdgeOrMax(i), other.getEdgeOrMax(j));
      if (i < edges.length && edges[i] == edge) {
        i++;
      }
      if (j < other.edges.length && other.edges[j] == edge) {
        j++;
      }
      if (membership.isMember(i % 2 == 1, j % 2 == 1) != (size % 2 == 1)) {
        result[size++] = edge;
      }
    }
    return new Spans(Arrays.copyOf(result, size));
  }

  private long getEdgeOrMax(int index) {
    return index < edges.length ? edges[index] : Long.MAX_VALUE;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Spans spans && Arrays.equals(edges, spans.edges);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(edges);
  }

  @Override
  public String toString() {
    return list().stream().map(span -> span.from() + ".." + span.to()).toList().toString();
  }
}
