/** @import { Sample } from "./baton/player.js" */
/** @import { Options, Problem, State } from "./baton/types.js" */
import { isRetryable } from "./baton/api.js";
import { MAX_HANDOVER_MS } from "./baton/handover.js";
import { mergeParts, sumDurations } from "./baton/parts.js";
import { createAnalyzer, PlaybackAnalyzer } from "./baton/playback-analyzer.js";
import { recoverPlayback } from "./baton/playback-recovery.js";
import { PlaybackSource } from "./baton/playback-source.js";
import { PlaybackStore } from "./baton/playback-store.js";
import {
  isPlayerInPictureInPicture,
  PLAYER_EVENTS,
  resolvePlayer,
  samplePlayer,
} from "./baton/player.js";
import { responseHooks } from "./baton/response-hooks.js";
import { trackers } from "./baton/running-trackers.js";
import { SampleBuffer } from "./baton/sample-buffer.js";
import { Tracker } from "./baton.js";

/** @typedef {import("./baton/types.js").Player} Player */
/** @typedef {import("./baton/types.js").Part} Part */

const SAMPLE_INTERVAL_MS = 250;
const RELOAD_RETRY_MS = 2000;

// Any tracker sends the stored playback, except of a case that is about to start its own session.
responseHooks.add((host) =>
  recoverPlayback(host, ({ task, caseId }) =>
    [...trackers].some((tracker) => {
      const { options, state } = tracker.relay;
      const isSameCase = options.task === task && options.caseId === caseId;
      return tracker instanceof MediaTracker && isSameCase && !state;
    }),
  ),
);

/**
 * Tracks a task for a video or a recording. Match each call with one `stop()`.
 * @param {Player | Element} media @param {Options} options
 */
export function trackMedia(media, options) {
  const player = resolvePlayer(media);
  const tracker = Tracker.acquire(MediaTracker, options);
  tracker.follow(player);
  return tracker;
}

/** A tracker that counts while its recording plays in the attached player. */
export class MediaTracker extends Tracker {
  /** The played parts that count, from this page and from others. @type {Part[]} */
  parts = [];
  /** @type {Player | undefined} */
  #player;
  #source;
  #analyzer = new PlaybackAnalyzer();
  /** It is undefined after the first response. @type {SampleBuffer | undefined} */
  #buffer = new SampleBuffer();
  #store;
  #accumulatedMs = 0;
  /** Incremented to invalidate the pending reads of the saved parts. */
  #partsGeneration = 0;
  /** During a reload of `parts`, those that the server has not saved. @type {Part[] | undefined} */
  #unsavedParts;
  #sampleTimer = 0;

  /** @param {Options} options */
  constructor(options) {
    const source = new PlaybackSource(() => this.#takeSample());
    super({ idleMs: Infinity, ...options }, source);
    this.#source = source;
    this.#store = new PlaybackStore(this.relay, source);
    this.relay.setPauseReason("player", "no_player");
    this.addEventListener("progress", ({ detail }) => this.#handleProgress(detail));
    this.addEventListener("reset", () => this.#resetParts());
    this.addEventListener("error", ({ detail }) => this.#handleError(detail));
    this.addEventListener(
      "pause",
      () => this.relay.pauseReasons.stop && this.#setPlayer(undefined),
    );
    for (const type of ["progress", "reset", "error", "pause"]) {
      this.addEventListener(type, () => this.#store.update(this.#buffer));
    }
  }

  /** Where the progress that the server has not saved is kept, or "" if there is none. */
  get unsaved() {
    const playback = this.#store.unsaved;
    return playback && super.unsaved !== "memory" ? playback : super.unsaved;
  }

  /** Whether played parts are still being sent to the server after counting has paused. */
  get saving() {
    return !!this.paused && this.#source.hasData;
  }

  /**
   * Continues tracking in another player.
   * @param {Player | Element} media
   */
  follow(media) {
    const player = resolvePlayer(media);
    if (player === this.#player || this.relay.pauseReasons.stop) return;
    this.#analyzer.matcher?.handlePlayerChange();
    this.#setPlayer(player);
    this.#pollPlayer();
  }

  /** @protected */
  isInPictureInPicture() {
    return !!this.#player && isPlayerInPictureInPicture(this.#player);
  }

  /** @param {Player | undefined} player */
  #setPlayer(player) {
    for (const type of PLAYER_EVENTS) {
      this.#player?.removeEventListener(type, this.#pollPlayer);
      player?.addEventListener(type, this.#pollPlayer);
    }
    this.#player = player;
  }

  #pollPlayer = () => {
    clearTimeout(this.#sampleTimer);
    if (!this.#player) return;
    // An embedded player may fire `timeupdate` only once a second.
    if (this.#player.paused === false) {
      this.#sampleTimer = setTimeout(this.#pollPlayer, SAMPLE_INTERVAL_MS);
    }
    const previousParts = this.parts;
    this.relay.setPauseReason("player", this.#takeSample());
    this.#store.update(this.#buffer);
    if (previousParts !== this.parts) this.emit("parts", this.parts);
  };

  /** Records the playback since the previous sample. Returns the player's pause reason, or "". */
  #takeSample() {
    if (!this.#player) return "no_player";
    const sample = samplePlayer(this.#player);
    const { isSignedOut, pauseReasons } = this.relay;
    const otherReasons = Object.values({ ...pauseReasons, player: "" });
    const isBlocked = isSignedOut || this.paused === "done" || otherReasons.some(Boolean);
    if (this.#buffer && !isSignedOut) {
      this.#buffer.add(sample, isBlocked);
      this.#source.hasUnanalyzedPlayback = this.#buffer.hasPlayback;
    }
    return this.#recordSample(sample, isBlocked);
  }

  /** @param {Sample} sample @param {boolean} isBlocked */
  #recordSample(sample, isBlocked) {
    const analysis = this.#analyzer.analyzeSample(sample, isBlocked);
    const { pauseReason, playedPart } = analysis;
    if (pauseReason !== "seeking") this.#source.positionMs = Math.round(sample.position * 1000);
    if (this.#source.addAnalysis(analysis)) this.relay.requestNow();
    if (playedPart) {
      this.parts = mergeParts([...this.parts, playedPart]);
      this.#unsavedParts &&= mergeParts([...this.#unsavedParts, playedPart]);
    }
    this.#reportDurationMismatch(sample);
    return pauseReason;
  }

  /** @param {Sample} sample */
  #reportDurationMismatch(sample) {
    const { loadedSource, duration } = sample;
    const isOtherCase = loadedSource.caseId && loadedSource.caseId !== this.relay.options.caseId;
    if (!duration || isOtherCase || loadedSource.isMismatchReported) return;
    const detail = this.#analyzer.matcher?.describeMismatch(sample);
    if (!detail) return;
    loadedSource.isMismatchReported = true;
    console.warn(`Baton, task ${this.relay.options.task}: ${detail}`);
    this.emit("warning", { code: "duration_mismatch", detail, task_key: this.relay.options.task });
  }

  /** @param {State} state */
  #handleProgress(state) {
    const { accumulated_ms, progress, lost } = state;
    if (!state.outcome) this.#handleSessionStart(state);
    this.#discardLockedParts(state);
    if (this.relay.pauseReasons.check) this.#player?.pause?.();
    const isCheckMissed = this.relay.pauseReasons.check === "check_missed";
    // `parts` is stale after a missed check, or if the time decreases, as it does in a new period.
    const hasDecreased = accumulated_ms <= this.#accumulatedMs - MAX_HANDOVER_MS && !lost;
    if (isCheckMissed || hasDecreased) this.#resetParts();
    this.#accumulatedMs = accumulated_ms;
    if (!this.#analyzer.matcher) return;
    const surplusMs = sumDurations(this.parts) - progress.current;
    const isAllSaved = this.paused !== "done" && !this.relay.isUnsaved && !this.#source.hasData;
    // A save can also drop parts without `lost`, such as those played while the task was locked.
    if (lost || (isAllSaved && surplusMs > 0)) this.#reloadParts();
    else if (surplusMs < 0) this.#addSavedParts();
  }

  /**
   * Adds the playback that earlier pages have stored, and then that of the buffered samples.
   * @param {State} state
   */
  #handleSessionStart(state) {
    const adoptedParts = this.#store.adoptRecords(state);
    if (adoptedParts.length) {
      this.parts = mergeParts([...this.parts, ...adoptedParts]);
      this.emit("parts", this.parts);
      this.relay.requestNow();
    }
    const buffer = this.#buffer;
    if (!buffer) return;
    this.#buffer = undefined;
    this.#source.hasUnanalyzedPlayback = false;
    this.#analyzer = createAnalyzer(state);
    for (const { sample, isBlocked } of buffer.entries) this.#recordSample(sample, isBlocked);
    this.#pollPlayer();
  }

  /**
   * Discards the pending parts that were played before `unlocked_at`.
   * @param {State} state
   */
  #discardLockedParts(state) {
    if (!state.unlocked_at) return;
    // The playback since the last sample may also have begun before the unlock.
    this.#pollPlayer();
    if (!this.#source.discardLockedParts(state)) return;
    this.parts = mergeParts(this.#source.pendingParts);
    this.emit("parts", this.parts);
    this.#reloadParts();
  }

  /**
   * Discards the unsaved parts if the server has rejected the task.
   * @param {Problem} problem
   */
  #handleError({ code, final }) {
    if (code === "task_locked") {
      this.#resetParts();
      this.emit("parts", this.parts);
    } else if (final && this.#analyzer.matcher) {
      this.#source.clear();
      this.#reloadParts();
    }
  }

  /** Replaces `parts` with the saved parts, the pending parts, and those played during the read. */
  async #reloadParts() {
    const generation = ++this.#partsGeneration;
    const isCurrent = () => generation === this.#partsGeneration;
    this.#unsavedParts = this.#source.pendingParts;
    let response = await this.relay.fetchTask();
    while (
      !response.progress &&
      isRetryable(response) &&
      isCurrent() &&
      !this.relay.pauseReasons.stop
    ) {
      await new Promise((resolve) => setTimeout(resolve, response.retryAfterMs || RELOAD_RETRY_MS));
      response = await this.relay.fetchTask();
    }
    if (!isCurrent()) return;
    const savedParts = response.status === 404 ? [] : response.parts?.spans;
    if (savedParts) this.parts = mergeParts([...savedParts, ...(this.#unsavedParts ?? [])]);
    this.#unsavedParts = undefined;
    this.emit("parts", this.parts);
  }

  /** Adds the parts that other pages and devices have saved. */
  async #addSavedParts() {
    const generation = this.#partsGeneration;
    const { parts } = await this.relay.fetchTask();
    if (!parts || generation !== this.#partsGeneration) return;
    this.parts = mergeParts([...this.parts, ...parts.spans]);
    this.emit("parts", this.parts);
  }

  #resetParts() {
    this.#buffer?.blockAll();
    this.#source.hasUnanalyzedPlayback = false;
    this.#unsavedParts = undefined;
    this.#analyzer.discardInterval();
    this.#accumulatedMs = 0;
    this.#partsGeneration++;
    this.parts = [];
  }
}
