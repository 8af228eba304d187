/** @import { Sample } from "./player.js" */

/** @typedef {{sample: Sample, isBlocked: boolean}} BufferedSample */

/** Embedded players update their position about once a second. */
const MAX_DRIFT_SECONDS = 1;
/** @type {(keyof Sample)[]} */
const STEADY_FIELDS = [
  "loadedSource",
  "sourceUrl",
  "duration",
  "rate",
  "seeking",
  "ended",
  "paused",
  "buffering",
];

/**
 * Holds the samples that are taken before the first response, which supplies the settings to analyze
 * them. Of steady playback it keeps only the first and last sample, so a long outage needs little
 * storage.
 */
export class SampleBuffer {
  /** @type {BufferedSample[]} */
  entries = [];

  /** Whether any sample is of playback that may count. */
  get hasPlayback() {
    return this.entries.some(
      ({ sample, isBlocked }) => !isBlocked && !sample.paused && sample.duration > 0,
    );
  }

  /** @param {Sample} sample @param {boolean} isBlocked */
  add(sample, isBlocked) {
    const entry = { sample, isBlocked };
    const [first, last] = this.entries.slice(-2);
    if (last && isSteady(first, last) && isSteady(last, entry) && isSteady(first, entry)) {
      this.entries.pop();
    }
    this.entries.push(entry);
  }

  /** Excludes all playback so far. The samples still identify the recording and its position. */
  blockAll() {
    for (const entry of this.entries) entry.isBlocked = true;
  }
}

/**
 * Returns true if the player either stood still or played at its rate between the two samples.
 * @param {BufferedSample} earlier @param {BufferedSample} later
 */
function isSteady({ sample: from, isBlocked }, { sample: to, isBlocked: isLaterBlocked }) {
  const step = to.position - from.position;
  const expectedStep = from.paused ? 0 : (to.sampledAt - from.sampledAt) * from.rate;
  return (
    isBlocked === isLaterBlocked &&
    STEADY_FIELDS.every((field) => from[field] === to[field]) &&
    (step === 0 || (step > 0 && Math.abs(step - expectedStep) <= MAX_DRIFT_SECONDS))
  );
}
