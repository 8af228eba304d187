/** @import { Sample } from "./player.js" */
/** @import { PlayedPart, State } from "./types.js" */
import { RecordingMatcher } from "./recording-matcher.js";

/**
 * @typedef {object} Analysis
 * @property {string} pauseReason Why the player prevents counting, or "".
 * @property {boolean} isCounting Whether playback from this sample onwards counts.
 * @property {PlayedPart} [playedPart] The part that counts since the previous sample.
 * @property {PlayedPart} [nextPart] The empty part that follows a change of the playback rate.
 */

/** Embedded players update their position about once a second, so a stall is longer than that. */
const STALL_SECONDS = 1.5;

/**
 * Returns an analyzer for the task's settings.
 * @param {State} state
 */
export function createAnalyzer({ case_id, duration_seconds, max_rate }) {
  const matcher =
    duration_seconds && max_rate ? new RecordingMatcher(case_id, duration_seconds) : undefined;
  return new PlaybackAnalyzer(matcher, max_rate);
}

/** Compares consecutive samples of a player to determine which parts were played. */
export class PlaybackAnalyzer {
  /** @type {Sample & {isEligible: boolean} | undefined} */
  #previous;
  /** How far the position has advanced beyond what the elapsed time allows. */
  #driftSeconds = 0;
  /** The `sampledAt` of the last sample that was paused or had a new position. */
  #movedAt = 0;
  #maxRate;

  /** @param {RecordingMatcher} [matcher] Without one, any source counts and there are no parts. */
  constructor(matcher, maxRate = Infinity) {
    this.matcher = matcher;
    this.#maxRate = maxRate;
  }

  /**
   * @param {Sample} current
   * @param {boolean} isBlocked Whether something other than the player prevents counting.
   * @returns {Analysis}
   */
  analyzeSample(current, isBlocked) {
    if (!current.duration) {
      return { pauseReason: current.paused ? "paused" : "stalled", isCounting: false };
    }
    const { matcher } = this;
    const isRateAllowed = current.rate <= this.#maxRate;
    // Events are delayed, so a new source may be slightly past position 0 in its first sample.
    const isEligible = isRateAllowed && !isBlocked;
    const initial = { ...current, position: 0, ended: false, paused: true, isEligible };
    const previous =
      this.#previous?.loadedSource === current.loadedSource ? this.#previous : initial;
    const isContinuous = this.#checkContinuity(previous, current);
    const isAtEntry = previous === initial || (!isContinuous && previous.position < 1);
    const isRecording = matcher?.matchSample(current, isAtEntry) ?? true;
    if (previous.paused || current.position !== previous.position)
      this.#movedAt = current.sampledAt;
    // Embedded players do not lower `readyState` while they buffer.
    const isStalled = current.buffering || current.sampledAt - this.#movedAt > STALL_SECONDS;
    this.#previous = { ...current, isEligible: isRecording && isEligible };

    let pauseReason = "";
    if (!isRecording) pauseReason = "other_media";
    else if (!isRateAllowed) pauseReason = "too_fast";
    else if (current.paused) pauseReason = current.ended ? "ended" : "paused";
    else if (!isContinuous) pauseReason = "seeking";
    else if (isStalled) pauseReason = current.seeking ? "seeking" : "stalled";

    const isCounting = !pauseReason && !isBlocked;
    const wasPlaying = !(previous.paused && current.paused);
    const start =
      previous.isEligible && isRecording && isContinuous && wasPlaying ? previous : current;
    if (!matcher) return { pauseReason, isCounting };
    const from = matcher.getPositionMs(start);
    const to = matcher.getPositionMs(current);
    if (!isCounting && to <= from) return { pauseReason, isCounting };
    // The first part of a source began before its first sample.
    const playedSeconds = (current.position - start.position) / (current.rate || 1);
    const startedAt = 1000 * Math.min(start.sampledAt, current.sampledAt - playedSeconds);
    const playedPart = { from, to, startedAt, rate: matcher.getRate(start) };
    const nextPart =
      current.rate === previous.rate
        ? undefined
        : { from: to, to, startedAt: 1000 * current.sampledAt, rate: matcher.getRate(current) };
    return { pauseReason, isCounting, playedPart, nextPart };
  }

  /** Excludes the playback between the previous sample and the next one. */
  discardInterval() {
    if (this.#previous) this.#previous.isEligible = false;
  }

  /**
   * Returns true if there was no seek between the samples. It compares the position with the
   * elapsed time, because embedded players update their position in bursts, and their `seeking` is
   * unreliable.
   * @param {Sample} previous @param {Sample} current
   */
  #checkContinuity(previous, current) {
    const step = current.position - previous.position;
    const elapsed = current.sampledAt - previous.sampledAt;
    const maxStep = previous.paused ? 0 : elapsed * Math.max(previous.rate, current.rate);
    const drift = Math.max(this.#driftSeconds + step - maxStep, 0);
    const isContinuous = step > -0.25 && drift < 2 && !(current.seeking && step - maxStep > 0.25);
    this.#driftSeconds = isContinuous ? drift : 0;
    return isContinuous;
  }
}
