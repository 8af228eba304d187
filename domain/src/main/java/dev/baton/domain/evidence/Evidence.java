package dev.baton.domain.evidence;

import java.util.HashMap;
import java.util.Map;

/**
 * A user's recorded activity for one task in one period: named tracks, each a set of spans.
 *
 * <p>Evidence is merged by union, which is commutative and idempotent. Retries, copied tokens,
 * multiple devices and races therefore need no special handling.
 *
 * @param tracks the spans by track name. The names {@link #TIME} and those of {@link ItemTracks}
 *     are reserved
 */
public record Evidence(Map<String, Spans> tracks) {
  /** The evidence with no tracks. */
  public static final Evidence NONE = new Evidence(Map.of());

  /** The track of credited time, in epoch milliseconds. Sessions fill it; evaluators read it. */
  public static final String TIME = "";

  /**
   * Copies {@code tracks}.
   *
   * @param tracks the spans by track name
   */
  public Evidence {
    tracks = Map.copyOf(tracks);
  }

  /**
   * {@return evidence with one track, or with none if {@code spans} is empty}
   *
   * @param track the name of the track
   * @param spans the numbers of the track
   */
  public static Evidence of(String track, Spans spans) {
    return NONE.with(track, spans);
  }

  /**
   * {@return the numbers of a track, which are empty if it does not exist}
   *
   * @param name the name of the track
   */
  public Spans track(String name) {
    return tracks.getOrDefault(name, Spans.NONE);
  }

  /** {@return the credited time, in epoch milliseconds} */
  public Spans time() {
    return track(TIME);
  }

  /**
   * {@return a copy in which one track is added or replaced}
   *
   * @param track the name of the track
   * @param spans its new numbers. If they are empty, the track is removed
   */
  public Evidence with(String track, Spans spans) {
    Map<String, Spans> changed = new HashMap<>(tracks);
    changed.put(track, spans);
    changed.values().removeIf(Spans::isEmpty);
    return new Evidence(changed);
  }

  /**
   * {@return the union of each track with the same track of {@code other}}
   *
   * @param other the evidence to add
   */
  public Evidence union(Evidence other) {
    Map<String, Spans> merged = new HashMap<>(tracks);
    other.tracks.forEach((name, spans) -> merged.merge(name, spans, Spans::union));
    return new Evidence(merged);
  }

  /**
   * {@return a copy without the numbers that {@code other} has in the same track}
   *
   * @param other the evidence to remove
   */
  public Evidence minus(Evidence other) {
    Map<String, Spans> remaining = new HashMap<>(tracks);
    remaining.replaceAll((name, spans) -> spans.minus(other.track(name)));
    remaining.values().removeIf(Spans::isEmpty);
    return new Evidence(remaining);
  }

  /** {@return the number of integers in each track} */
  public Totals totals() {
    return name -> track(name).total();
  }

  /** {@return whether there are no tracks} */
  public boolean isEmpty() {
    return tracks.isEmpty();
  }

  /** {@return the number of disjoint spans in all tracks} */
  public int spanCount() {
    int count = 0;
    for (Spans spans : tracks.values()) {
      count += spans.count();
    }
    return count;
  }
}
