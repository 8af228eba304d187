package dev.baton.domain.evidence;

import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Operations on the tracks that hold the time spent on each item, such as a slide. The track of
 * item 7 is named {@code @7}, and its numbers are epoch milliseconds. Baton fills these tracks for
 * an {@code ItemTimeEvaluator}.
 */
public final class ItemTracks {
  private static final String PREFIX = "@";
  private static final int MAX_DIGITS = 9;

  private ItemTracks() {}

  /**
   * {@return the name of an item's track}
   *
   * @param item the number of the item, which must not be negative
   */
  public static String getTrackName(int item) {
    return PREFIX + item;
  }

  /**
   * {@return whether a track holds the time of an item}
   *
   * @param track the name of the track
   */
  public static boolean isItemTrack(String track) {
    int digitCount = track.length() - PREFIX.length();
    return track.startsWith(PREFIX)
        && digitCount >= 1
        && digitCount <= MAX_DIGITS
        && track
            .chars()
            .skip(PREFIX.length())
            .allMatch(character -> character >= '0' && character <= '9');
  }

  /**
   * {@return the time of each item that has any, by item number}
   *
   * @param evidence evidence with any kinds of track
   */
  public static SortedMap<Integer, Spans> getTimeByItem(Evidence evidence) {
    SortedMap<Integer, Spans> timeByItem = new TreeMap<>();
    evidence
        .tracks()
        .forEach((track, time) -> {
          if (isItemTrack(track)) {
            timeByItem.put(Integer.valueOf(track.substring(PREFIX.length())), time);
          }
        });
    return timeByItem;
  }

  /**
   * {@return a copy without the item tracks}
   *
   * @param evidence evidence with any kinds of track
   */
  public static Evidence removeItemTracks(Evidence evidence) {
    Map<String, Spans> tracks = new HashMap<>(evidence.tracks());
    tracks.keySet().removeIf(ItemTracks::isItemTrack);
    return new Evidence(tracks);
  }

  /**
   * {@return a copy whose item tracks are disjoint subsets of {@code allowedTime}} An instant that
   * several items contain is kept for the lowest item. Other tracks are unchanged.
   *
   * @param evidence evidence with any kinds of track
   * @param allowedTime the instants that may count for an item
   */
  public static Evidence restrictItemTracks(Evidence evidence, Spans allowedTime) {
    Evidence restricted = evidence;
    Spans unassigned = allowedTime;
    for (Map.Entry<Integer, Spans> item : getTimeByItem(evidence).entrySet()) {
      restricted =
          restricted.with(getTrackName(item.getKey()), item.getValue().intersection(unassigned));
      unassigned = unassigned.minus(item.getValue());
    }
    return restricted;
  }
}
