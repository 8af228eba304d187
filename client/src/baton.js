/** @import { PresenceSignal } from "./baton/presence.js" */
/** @import { HeartbeatSource, TrackerEvents } from "./baton/types.js" */
import { getApiUrl } from "./baton/api.js";
import { toBrowserOptions } from "./baton/browser-options.js";
import { updateClaim } from "./baton/exclusive-groups.js";
import { IdleTimer } from "./baton/idle-timer.js";
import { getPictureInPictureWindow, isPageUnloaded, observePresence } from "./baton/presence.js";
import { responseHooks } from "./baton/response-hooks.js";
import { trackers } from "./baton/running-trackers.js";
import { Relay } from "./baton-relay.js";

/** @typedef {import("./baton/types.js").Options} Options */
/** @typedef {import("./baton/types.js").State} State */
/** @typedef {import("./baton/types.js").Problem} Problem */

/** How often the input of a user whose task is done makes the tracker check for a revocation. */
const DONE_REFRESH_INTERVAL_MS = 60_000;

/**
 * Counts time for a task while the user is present. Match each call with one `stop()`.
 * @param {Options} options
 */
export function track(options) {
  return Tracker.acquire(Tracker, options);
}

/** Connects a `Relay` to the page's visibility and input. It is shared and reference-counted. */
export class Tracker extends /** @type {new () => TrackerEvents} */ (EventTarget) {
  /** The underlying relay. It is internal to the client's modules. */
  relay;
  #options;
  #taskId;
  #referenceCount = 0;
  #idleTimer = new IdleTimer(() => this.#handlePresence("poll"));
  #refreshedAt = Date.now();
  #unsubscribe;

  /** @param {Options} options @param {HeartbeatSource} [source] */
  constructor(options, source) {
    super();
    this.#options = options;
    this.#taskId = getTaskId(options);
    this.relay = new Relay(
      toRelayOptions(options),
      (type, detail) => this.#handleRelayEvent(type, detail),
      source,
    );
    updateClaim(this.relay);
    this.#unsubscribe = observePresence((signal) => this.#handlePresence(signal));
    this.addEventListener("pause", () => this.relay.pauseReasons.stop && this.#dispose());
    this.addEventListener("progress", ({ detail: { outcome } }) => {
      if (!outcome || outcome === "resumed") this.#idleTimer.handleRunStart();
    });
    // This task may be a prerequisite of another task on the page.
    this.addEventListener("done", () => {
      for (const tracker of trackers) if (tracker.error) tracker.refresh();
    });
  }

  /**
   * Returns the running tracker for this task and case, or creates one, and adds a reference to it.
   * @template {Tracker} T
   * @param {new (options: Options) => T} TrackerClass @param {Options} options
   */
  static acquire(TrackerClass, options) {
    if (!options.task || !options.caseId || typeof options.token !== "function") {
      throw new TypeError("track() needs a task, a caseId and a token function.");
    }
    const running = [...trackers].find(
      (tracker) =>
        tracker.constructor === TrackerClass &&
        tracker.#taskId === getTaskId(options) &&
        tracker.#options.caseId === options.caseId &&
        // A new caller for a completed task needs a new tracker, which fires `done` again.
        (tracker.paused !== "done" || !tracker.#referenceCount),
    );
    const tracker = running ?? new TrackerClass(options);
    running?.relay.refreshUser();
    // A tracker that is released and acquired in one tick, as in a re-render, keeps its priority.
    if (tracker.#referenceCount++) trackers.delete(tracker);
    trackers.add(tracker);
    tracker.configure(options);
    tracker.#selectActiveCase();
    return /** @type {T} */ (tracker);
  }

  /** The detail of the latest `progress` event for the signed-in user, unless it is stale. */
  get state() {
    return this.relay.state;
  }

  /** The reason why time is not counting, or "". */
  get paused() {
    return this.relay.paused;
  }

  /** The latest error, until a request succeeds. */
  get error() {
    return this.relay.error;
  }

  /** Where the progress that the server has not saved is kept, or "" if there is none. */
  get unsaved() {
    return this.relay.unsaved;
  }

  /** The open presence check, if any. */
  get check() {
    return this.relay.check;
  }

  /** Reports that the user has answered the open presence check. */
  answer() {
    this.activity();
    this.relay.answer();
  }

  /**
   * Pauses counting until `resume` clears `reason`, which is "paused" by default.
   * @param {string} [reason]
   */
  pause(reason) {
    this.relay.pause(reason);
  }

  /**
   * Clears `reason`, or by default every reason that was passed to `pause`.
   * @param {string} [reason]
   */
  resume(reason) {
    this.relay.resume(reason);
  }

  /** Reloads the signed-in user and their saved progress. */
  refresh() {
    this.#refreshedAt = Date.now();
    this.relay.refresh();
  }

  /**
   * Sends a heartbeat with the current `readings` now, or when the request in flight ends. Calls
   * are coalesced into at most four heartbeats per second, and ignored while paused or done.
   */
  sendReadings() {
    this.relay.sendReadings();
  }

  /** Reports user input that the page cannot detect. */
  activity() {
    this.#handlePresence("input");
  }

  /**
   * Changes any option except `task`, `caseId` and `server`.
   * @param {Partial<Options>} options
   */
  configure(options) {
    const { task, caseId, server, token } = this.#options;
    this.#options = { ...this.#options, ...options, task, caseId, server };
    this.relay.options = toRelayOptions(this.#options);
    if (token !== this.#options.token) this.relay.refreshUser();
    this.#handlePresence("poll");
  }

  /** Releases one reference. If none remains at the next tick, the tracker saves and ends. */
  async stop() {
    this.#referenceCount = Math.max(this.#referenceCount - 1, 0);
    await new Promise((resolve) => setTimeout(resolve));
    if (!this.#referenceCount) await this.relay.stop();
  }

  /**
   * Returns true if the tracked content stays visible while its tab is hidden.
   * @protected
   */
  isInPictureInPicture() {
    return !!(document.pictureInPictureElement || getPictureInPictureWindow());
  }

  /** @protected @param {string} type @param {unknown} detail */
  emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /** @param {string} type @param {unknown} detail */
  #handleRelayEvent(type, detail) {
    this.emit(type, detail);
    updateClaim(this.relay);
    if (type === "progress" || type === "error") for (const hook of responseHooks) hook(this);
  }

  /** @param {PresenceSignal} signal */
  #handlePresence(signal) {
    const { relay } = this;
    const { whileHidden, idleMs = 60_000 } = this.#options;
    const wasAway = relay.pauseReasons.visibility || relay.pauseReasons.idle;
    if (signal === "input" || signal === "return") this.#idleTimer.restart(!!wasAway);
    const isIdle = this.#idleTimer.checkIdle(idleMs);
    const isHidden =
      isPageUnloaded() || (document.hidden && !whileHidden && !this.isInPictureInPicture());
    relay.isPageHidden = document.hidden;
    relay.setPauseReason("idle", isIdle ? "idle" : "");
    relay.setPauseReason("visibility", isHidden ? "hidden" : "");
    // The back/forward cache may restore the page for another user.
    if (isPageUnloaded()) relay.auth.invalidate(true);
    const hasReturned = wasAway && !isHidden && !isIdle;
    const isRefreshDue =
      signal === "input" &&
      this.paused === "done" &&
      Math.abs(Date.now() - this.#refreshedAt) >= DONE_REFRESH_INTERVAL_MS;
    if (hasReturned || isRefreshDue || signal === "return" || signal === "focus") this.refresh();
  }

  /** Pauses this task's trackers as `elsewhere`, except those of the last acquired case. */
  #selectActiveCase() {
    const taskTrackers = [...trackers].filter((tracker) => tracker.#taskId === this.#taskId);
    const latest = taskTrackers.at(-1);
    for (const tracker of taskTrackers) {
      const isSuperseded = latest && latest.#options.caseId !== tracker.#options.caseId;
      if (tracker.relay.pauseReasons.otherCase && !isSuperseded) tracker.refresh();
      tracker.relay.setPauseReason("otherCase", isSuperseded ? "elsewhere" : "");
    }
  }

  #dispose() {
    this.#idleTimer.cancel();
    this.#unsubscribe();
    trackers.delete(this);
    this.#selectActiveCase();
  }
}

/**
 * Returns a string that identifies the task across servers.
 * @param {Options} options
 */
const getTaskId = (options) => getApiUrl(toRelayOptions(options)) + options.task;

/** By default, `server` is the URL that this script was loaded from. @param {Options} options */
const toRelayOptions = (options) =>
  toBrowserOptions(options, import.meta.url.replace(/[^/]*$/, ""));
