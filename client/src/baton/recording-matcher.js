/** @import { Sample } from "./player.js" */

/** Distinguishes the task's recording from adverts and from the other items of a playlist. */
export class RecordingMatcher {
  #caseId;
  #durationSeconds;
  /** The URL of the recording, once it is identified. @type {string | undefined} */
  #sourceUrl;
  #lastPosition = 0;

  /** @param {string} caseId @param {number} durationSeconds The task's `duration_seconds`. */
  constructor(caseId, durationSeconds) {
    this.#caseId = caseId;
    this.#durationSeconds = durationSeconds;
  }

  /**
   * Returns true if `sample` is of the recording: the first played source with a matching duration
   * that no other case has claimed. Another source replaces it by starting at its last position, as
   * after a change of quality level or of a URL's signature.
   * @param {Sample} sample
   * @param {boolean} isAtEntry Whether the source has just loaded, or jumped from its first
   *   second.
   */
  matchSample(sample, isAtEntry) {
    const { loadedSource, sourceUrl, position, duration, paused } = sample;
    const tolerance = Math.max(1, this.#durationSeconds / 20);
    if (Math.abs(duration - this.#durationSeconds) > tolerance) return false;
    const isClaimable = (loadedSource.caseId ?? this.#caseId) === this.#caseId;
    const isContinuation = isAtEntry && Math.abs(position - this.#lastPosition) <= 1;
    if (isClaimable && (this.#sourceUrl === undefined ? !paused : isContinuation)) {
      this.#sourceUrl = sourceUrl;
    }
    if (this.#sourceUrl === undefined) return isClaimable;
    if (this.#sourceUrl !== sourceUrl) return false;
    loadedSource.caseId ??= this.#caseId;
    this.#lastPosition = position;
    return true;
  }

  /** Each player creates its own `blob:` URL for a stream, so another player cannot match it. */
  handlePlayerChange() {
    if (this.#sourceUrl?.startsWith("blob:")) this.#sourceUrl = undefined;
  }

  /**
   * Scales the position to the task's duration, so that a slightly shorter file can complete it.
   * @param {Sample} sample
   */
  getPositionMs({ position, duration, ended }) {
    const fraction = ended ? 1 : Math.min(position / duration, 1);
    return Math.round(fraction * this.#durationSeconds * 1000);
  }

  /**
   * Returns the playback rate, scaled like `getPositionMs`.
   * @param {Sample} sample
   */
  getRate({ rate, duration }) {
    return (rate * this.#durationSeconds) / duration;
  }

  /**
   * Returns a warning if the duration differs from the task's by more than 0.5 s, and otherwise "".
   * @param {Sample} sample
   */
  describeMismatch({ duration }) {
    if (Math.abs(duration - this.#durationSeconds) <= 0.5) return "";
    return `The media's duration is ${duration.toFixed(1)} s, but duration_seconds is ${this.#durationSeconds}. Unless the media is an advert or another item, correct the task.`;
  }
}
