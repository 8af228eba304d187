/** @import { Part } from "./types.js" */
import { findGaps, mergeParts, sumDurations } from "./parts.js";

/** A player shows whole seconds, so a user cannot seek to a shorter gap. */
const MIN_GAP_MS = 1000;
const MAX_LISTED_RANGES = 3;

/**
 * Returns the gaps that the user should play. It omits those shorter than `MIN_GAP_MS`, unless
 * `targetMs` cannot be reached without them.
 * @param {Part[]} playedParts @param {number} durationMs @param {number} targetMs
 */
export function findMissingParts(playedParts, durationMs, targetMs) {
  const gaps = findGaps(playedParts, durationMs);
  const longGaps = gaps.filter(({ from, to }) => to - from >= MIN_GAP_MS);
  return sumDurations([...playedParts, ...longGaps]) >= targetMs ? longGaps : gaps;
}

/**
 * Lists the longest ranges in order of position, as in "0:02–0:19". Each gap is extended to whole
 * seconds first, and those that then touch are merged.
 * @param {Part[]} gaps
 */
export function formatMissingParts(gaps) {
  const ranges = mergeParts(
    gaps.map(({ from, to }) => ({ from: Math.floor(from / 1000), to: Math.ceil(to / 1000) })),
  );
  const longest = [...ranges]
    .sort((left, right) => right.to - right.from - (left.to - left.from))
    .slice(0, MAX_LISTED_RANGES);
  const texts = ranges
    .filter((range) => longest.includes(range))
    .map(({ from, to }) => `${formatPosition(from)}–${formatPosition(to)}`);
  return texts.join(", ") + (ranges.length > MAX_LISTED_RANGES ? ", …" : "");
}

/** Formats a position as players do: 0:07, 12:30, 1:02:03. @param {number} seconds */
const formatPosition = (seconds) =>
  new Date(seconds * 1000)
    .toISOString()
    .slice(11, 19)
    .replace(/^[0:]{1,4}/, "");
