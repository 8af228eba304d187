/** @import { Analysis } from "./playback-analyzer.js" */
/** @import { HeartbeatSource, PlayedPart, State } from "./types.js" */
import { isHandover } from "./handover.js";
import { PageTimeSource } from "./page-time-source.js";

/**
 * A played part that the server has not credited yet. Further playback can extend it while it
 * `isOpen`. While it `isInRun`, the session token's position is its `from`.
 * @typedef {PlayedPart & {isOpen: boolean, isInRun: boolean}} PendingPart
 */
/** @typedef {{max_gap_ms: number, max_rate: number}} CoverageLimits */

/** More than the heartbeats between two saves at the server's default settings. */
const MAX_REPORTED_PARTS = 64;

/**
 * Reports the played parts of a recording. A part stays pending until a response confirms that it
 * was credited, so a slow or lost request only delays it. For a task that is not `coverage`, it
 * delegates to a `PageTimeSource`.
 * @implements {HeartbeatSource}
 */
export class PlaybackSource {
  /** The player's current position. */
  positionMs = 0;
  /** Whether there is playback that cannot be analyzed until a session start succeeds. */
  hasUnanalyzedPlayback = false;
  /** Set by the start response of a `coverage` task. @type {CoverageLimits | undefined} */
  #limits;
  /** @type {PendingPart[]} */
  #pending = [];
  #pageTime = new PageTimeSource();
  #samplePlayer;
  /** The report that produced the current session token. */
  #lastReport = { positionMs: 0, sentAt: 0 };
  /** The delay before the next catch-up heartbeat, or 0 if none is needed. */
  #catchUpDelayMs = 0;
  /** Whether a catch-up heartbeat may claim the time since the last report. */
  #canCatchUp = false;
  /** The parts that the session token holds but the server has not saved. @type {PlayedPart[]} */
  #reportedParts = [];

  /** @param {() => void} samplePlayer Adds the latest playback before counting starts or stops. */
  constructor(samplePlayer) {
    this.#samplePlayer = samplePlayer;
  }

  /**
   * Records the playback between two samples. Returns true if it starts a new pending part.
   * @param {Analysis} analysis
   */
  addAnalysis({ playedPart, nextPart, isCounting }) {
    const isNew = !!playedPart && this.addPart(playedPart);
    if (nextPart) {
      // The server maps time to positions linearly within a run, so each run has one playback rate.
      this.closePart();
      this.addPart(nextPart);
    }
    if (!isCounting) this.closePart();
    return isNew || !!nextPart;
  }

  /**
   * Records a played part. Returns true if it starts a new pending part, and false if it extends
   * one.
   * @param {PlayedPart} part
   */
  addPart(part) {
    const last = this.#pending.at(-1);
    if (last?.isOpen && part.from <= last.to && part.from > last.to - 1000) {
      last.to = Math.max(last.to, part.to);
      return false;
    }
    this.closePart();
    this.#pending.push({ ...part, isOpen: true, isInRun: false });
    return true;
  }

  /**
   * Records parts that were played earlier.
   * @param {PlayedPart[]} parts
   */
  addClosedParts(parts) {
    for (const part of parts) {
      this.closePart();
      this.addPart(part);
      this.closePart();
    }
  }

  /** Makes the next `addPart` start a new pending part. */
  closePart() {
    for (const part of this.#pending) part.isOpen = false;
    this.#pending = this.#pending.filter((part) => part.isInRun || part.to > part.from);
  }

  /**
   * Discards the pending playback from before `unlocked_at`. Returns true if there was any.
   * @param {State} state
   */
  discardLockedParts({ unlocked_at, server_time }) {
    if (!unlocked_at) return false;
    // Only the difference between the two server instants is used, so the clocks need not agree.
    // The response's latency makes the result late, never early.
    const localUnlockedAt = Date.now() - (server_time - unlocked_at);
    const lockedParts = this.#pending.filter((part) => part.startedAt < localUnlockedAt);
    for (const part of lockedParts) {
      const lockedMs = Math.ceil((localUnlockedAt - part.startedAt) * part.rate);
      advancePart(part, Math.min(part.from + lockedMs, part.to));
    }
    this.#pending = this.#pending.filter((part) => part.isOpen || part.to > part.from);
    return lockedParts.length > 0;
  }

  /** @returns {PlayedPart[]} */
  get pendingParts() {
    return this.#pending.map(({ from, to, startedAt, rate }) => ({ from, to, startedAt, rate }));
  }

  /** Whether the server lacks played parts, or the time that is needed to credit them. */
  get hasUnsentPlayback() {
    return this.hasUnanalyzedPlayback || this.#pending.length > 0 || this.#catchUpDelayMs > 0;
  }

  get isInRun() {
    return this.#limits ? !!this.#pending[0]?.isInRun : this.#pageTime.isInRun;
  }

  get hasData() {
    return this.hasUnsentPlayback || (!this.#limits && this.#pageTime.hasData);
  }

  /** @param {boolean} isCounting */
  setCounting(isCounting) {
    this.#samplePlayer();
    this.#pageTime.setCounting(isCounting);
  }

  createReport() {
    if (this.#limits) return this.#reportNextPart(this.#limits);
    const { resume, onResponse } = this.#pageTime.createReport();
    return this.#reportPosition(this.positionMs, resume, onResponse);
  }

  /** @param {State} state */
  getDelayMs(state) {
    if (!this.#limits) return this.#pageTime.getDelayMs(state);
    const [part] = this.#pending;
    if (part) return part.isInRun && part.isOpen ? state.next_beat_in_ms : 0;
    return Math.min(this.#catchUpDelayMs || Infinity, state.next_beat_in_ms);
  }

  endRun() {
    for (const part of this.#pending) part.isInRun = false;
    this.#canCatchUp = false;
    this.#pageTime.endRun();
  }

  clear() {
    this.#pending = [];
    this.#reportedParts = [];
    this.#catchUpDelayMs = 0;
    this.endRun();
  }

  /** @param {CoverageLimits} limits */
  #reportNextPart({ max_gap_ms, max_rate }) {
    const [part] = this.#pending;
    if (!part) {
      const isCatchUp = this.#canCatchUp && this.#catchUpDelayMs > 0;
      return this.#reportPosition(this.#lastReport.positionMs, !isCatchUp, () => {});
    }
    if (!part.isInRun) {
      return this.#reportPosition(part.from, true, ({ unlocked_at }) => {
        // `discardLockedParts` may yet move `from`, so such a response does not begin a run.
        part.isInRun = !unlocked_at;
      });
    }
    // The server treats a longer step as a seek.
    const to = Math.min(part.to, part.from + Math.floor(max_gap_ms * max_rate));
    const previousSentAt = this.#lastReport.sentAt;
    return this.#reportPosition(to, false, ({ outcome }) => {
      // The response to a failed save has no `outcome`, so the gap is estimated locally.
      const isGapExceeded = outcome
        ? outcome === "gap_exceeded"
        : Date.now() - previousSentAt > max_gap_ms;
      if (isGapExceeded) part.isInRun = false;
      else {
        this.#reportedParts = [...this.#reportedParts, { ...part, to }].slice(-MAX_REPORTED_PARTS);
        advancePart(part, to);
      }
      if (!part.isOpen && part.from >= part.to) {
        this.#pending = this.#pending.filter((other) => other !== part);
      }
    });
  }

  /**
   * @param {number} positionMs @param {boolean} resume
   * @param {(response: Partial<State>) => void} acknowledge
   */
  #reportPosition(positionMs, resume, acknowledge) {
    const sentAt = Date.now();
    /** @param {Partial<State>} response @param {boolean} isSaved */
    const onResponse = (response, isSaved) => {
      const { max_gap_ms, max_rate, duration_seconds } = response;
      if (max_gap_ms && max_rate && duration_seconds) this.#limits = { max_gap_ms, max_rate };
      this.#lastReport = { positionMs, sentAt };
      this.#canCatchUp = true;
      acknowledge(response);
      // The server has dropped the parts that overlapped, although the user played them in turn.
      if (isHandover(response)) this.addClosedParts(this.#reportedParts);
      if (isSaved || response.lost) this.#reportedParts = [];
      this.#updateCatchUpDelay(response);
    };
    return { resume, readings: { position_ms: positionMs }, onResponse };
  }

  /**
   * The server caps progress at `accumulated_ms * max_rate`, and network failures can leave
   * `accumulated_ms` too low. While the cap applies, heartbeats continue after the player stops.
   * @param {Partial<State>} response
   */
  #updateCatchUpDelay({ progress, accumulated_ms = 0, check_due }) {
    if (!progress || !this.#limits) return;
    const capMs = Math.floor(accumulated_ms * this.#limits.max_rate);
    // Time that runs past a deferred presence check is dropped, so it cannot lift the cap.
    const isCapped = progress.current > 0 && progress.current >= capMs && !check_due;
    const doubledDelayMs = this.#pending.length ? 0 : 2 * this.#catchUpDelayMs;
    this.#catchUpDelayMs = isCapped ? Math.max(doubledDelayMs, 250) : 0;
  }
}

/**
 * Removes the start of `part` up to `positionMs`.
 * @param {PlayedPart} part @param {number} positionMs
 */
function advancePart(part, positionMs) {
  if (positionMs <= part.from) return;
  part.startedAt += (positionMs - part.from) / part.rate;
  part.from = positionMs;
}
