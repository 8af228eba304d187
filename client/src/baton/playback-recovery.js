/** @import { Tracker } from "../baton.js" */
/** @import { PlaybackRecord } from "./playback-records.js" */
/** @import { Problem, State } from "./types.js" */
import { Relay } from "../baton-relay.js";
import { updateClaim } from "./exclusive-groups.js";
import { findRecords, isOfUser, ownedKeys, restoreParts, writeRecord } from "./playback-records.js";
import { PlaybackSource } from "./playback-source.js";
import { trackers } from "./running-trackers.js";

/** @type {Set<PlaybackRecovery>} */
const recoveries = new Set();

/**
 * Starts a recovery for each record that earlier pages stored for the user of `host`.
 * @param {Tracker} host A tracker that has just had a response or an error.
 * @param {(record: PlaybackRecord) => boolean} isAdoptable Whether a tracker will send it itself.
 */
export function recoverPlayback(host, isAdoptable) {
  if (!host.error) for (const recovery of recoveries) recovery.skipBackoff();
  for (const [key, record] of findRecords(host.relay)) {
    if (!isAdoptable(record)) recoveries.add(new PlaybackRecovery(host, key, record));
  }
}

/** Sends one stored record in a session of its own, which has no player and is always `away`. */
class PlaybackRecovery {
  #host;
  #key;
  #record;
  #scope;
  #source = new PlaybackSource(() => {});
  #relay;
  #isRestored = false;
  #wasLocked = false;

  /** @param {Tracker} host @param {string} key @param {PlaybackRecord} record */
  constructor(host, key, record) {
    this.#host = host;
    this.#key = key;
    this.#record = record;
    this.#scope = host.relay.tokenStore?.scope;
    ownedKeys.add(key);
    const { task, caseId } = record;
    const token = () => host.relay.options.token();
    this.#relay = new Relay(
      { ...host.relay.options, task, caseId, token, readings: undefined },
      (...[type, detail]) => {
        updateClaim(this.#relay);
        if (!recoveries.has(this)) return;
        if (type === "reset") this.#release();
        else if (type === "progress") this.#handleProgress(detail);
        else if (type === "error") this.#handleError(detail);
      },
      this.#source,
    );
    this.#relay.pause();
  }

  /** Retries now if the server was unreachable. */
  skipBackoff() {
    if (this.#relay.error?.code === "unreachable") this.#relay.requestNow();
  }

  /** Whether the session is that of the record's user. */
  get #isSameUser() {
    const relay = this.#relay;
    return relay.tokenStore?.scope === this.#scope && isOfUser(this.#record, relay);
  }

  /** @param {State} state */
  #handleProgress(state) {
    if (!this.#isSameUser) return this.#release();
    const isDone = state.today_status === "done";
    if (!isDone && !this.#isRestored)
      this.#source.addClosedParts(restoreParts(this.#record, state));
    this.#isRestored = true;
    if (this.#source.discardLockedParts(state)) {
      this.#warn("playback_discarded", "It was played before the task was unlocked.");
    }
    // A stored token may hold further parts, for which the task then needs more time.
    const isPending = this.#source.hasData || this.#relay.tokenStore?.hasBacklog;
    const needsCheck = !isDone && (state.check_due || state.check);
    if (needsCheck && !this.#source.pendingParts.length) {
      this.#warn("playback_needs_check", "The user must open it and answer a presence check.");
    } else if (!isDone && isPending) {
      if (this.#source.pendingParts.length) this.#relay.requestNow();
      return;
    }
    this.#finish();
    this.#notify("recovered", state);
    // The task may be on this page, or be a prerequisite of a task that is.
    for (const tracker of trackers) {
      if (tracker.error || tracker.relay.options.task === state.task_key) tracker.refresh();
    }
  }

  /** @param {Problem} problem */
  #handleError({ code, detail, final }) {
    if (this.#relay.tokenStore && !this.#isSameUser) return this.#release();
    // A stored token may yet complete the prerequisite, so the first `task_locked` is not final.
    const isLocked = code === "task_locked" && this.#wasLocked;
    this.#wasLocked = code === "task_locked" && !this.#relay.tokenStore?.hasBacklog;
    if (!final && !isLocked) return;
    this.#warn("playback_discarded", detail);
    this.#finish();
  }

  #finish() {
    writeRecord(this.#key);
    this.#release();
  }

  /** Ends the session. A record that is still stored can then be sent by another recovery. */
  #release() {
    recoveries.delete(this);
    ownedKeys.delete(this.#key);
    this.#source.clear();
    this.#relay.stop();
  }

  /** @param {string} code @param {string} cause */
  #warn(code, cause) {
    const { task, isFromOutage } = this.#record;
    if (!isFromOutage) return;
    const detail = `The stored playback of task ${task} was not credited in full. ${cause}`;
    this.#notify("warning", { code, detail, task_key: task });
  }

  /**
   * Fires an event on one tracker, which is the host unless that has stopped.
   * @param {string} type @param {unknown} detail
   */
  #notify(type, detail) {
    const target = [this.#host, ...trackers].find(
      (tracker) => trackers.has(tracker) && tracker.relay.tokenStore?.scope === this.#scope,
    );
    (target ?? this.#host).dispatchEvent(new CustomEvent(type, { detail }));
  }
}
