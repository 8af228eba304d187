/** @import { Tracker } from "../baton.js" */
/** @import { Task, UserTasks } from "./element-types.js" */
/** @import { State } from "./types.js" */
/** @import { UserApi } from "./user-api.js" */
import { trackers } from "./running-trackers.js";
import { findTaskTree } from "./task-queries.js";
import { getServerUrl } from "./user-api.js";

/**
 * @typedef {object} Snapshot One user's saved tasks.
 * @property {UserApi} api
 * @property {UserTasks} data
 * @property {number} requestedAt The value of `performance.now()` before they were requested.
 */
/** @typedef {{tracker: Tracker, state: State, jwt: string, receivedAt: number}} Report */
/** @typedef {{onProgress(): void, onSave(): void, onUserChange(): void}} FollowerListener */

/** Adds the time that the page's trackers have not saved yet to a user's saved tasks. */
export class TrackerFollower {
  #listener;
  #abortController = new AbortController();
  /** The result of `getSaveKey` for each tracker's last state. @type {WeakMap<Tracker, string>} */
  #saveKeys = new WeakMap();
  /** The latest state of each task, by its key. @type {Map<string, Report>} */
  #reports = new Map();
  /**
   * For each total, its saved time, and each tracker's `accumulated_ms` when that last changed.
   * @type {Map<string, {savedMs: number, accumulatedMs: Map<string, number>}>}
   */
  #baselines = new Map();

  /** @param {FollowerListener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** Subscribes to the trackers that have started since the last call. */
  discoverTrackers() {
    const { onSave, onUserChange } = this.#listener;
    const options = { signal: this.#abortController.signal };
    for (const tracker of trackers) {
      if (this.#saveKeys.has(tracker)) continue;
      this.#saveKeys.set(tracker, "");
      tracker.addEventListener("progress", () => this.#handleProgress(tracker), options);
      tracker.addEventListener("reset", onUserChange, options);
      tracker.addEventListener("recovered", onSave, options);
      tracker.addEventListener("error", ({ detail }) => detail.final && onSave(), options);
      this.#handleProgress(tracker);
    }
  }

  stop() {
    this.#abortController.abort();
  }

  /** Makes the trackers that have an error retry, because a check-in may have unlocked them. */
  retryTrackers() {
    for (const tracker of trackers) if (tracker.error) tracker.refresh();
  }

  /**
   * Records a new `snapshot`, and refreshes each tracker whose attempt has ended in it.
   * @param {Snapshot} snapshot @param {Snapshot} [previous] The same user's last snapshot.
   */
  applySnapshot(snapshot, previous) {
    const { tasksByKey } = snapshot.data;
    const accumulatedMs = new Map();
    for (const [key, report] of this.#reports) {
      const { tracker, state, receivedAt } = report;
      const task = tasksByKey.get(key);
      if (!task || !isSameUser(report, snapshot)) continue;
      accumulatedMs.set(key, state.accumulated_ms);
      const previousAttempt = previous?.data.tasksByKey.get(key)?.attempt ?? task.attempt;
      const isReopened = state.today_status === "done" && task.today_status === "todo";
      if (receivedAt < snapshot.requestedAt && (isReopened || previousAttempt !== task.attempt)) {
        this.#reports.delete(key);
        tracker.refresh();
      }
    }
    if (!previous) this.#baselines.clear();
    for (const { task_key, evaluator, progress } of snapshot.data.tasks) {
      const baseline = this.#baselines.get(task_key);
      if (evaluator !== "total" || baseline?.savedMs === progress.current) continue;
      this.#baselines.set(task_key, {
        savedMs: progress.current,
        accumulatedMs: baseline ? accumulatedMs : new Map(),
      });
    }
  }

  /** Returns the tasks of `snapshot`, with unsaved time in their `progress`. @param {Snapshot} snapshot */
  getLiveTasks(snapshot) {
    /** @type {Map<string, State>} */
    const states = new Map();
    for (const [key, report] of this.#reports) {
      const { tracker, state, receivedAt } = report;
      // A paused tracker has saved, so a snapshot that was requested later is more accurate.
      const isNewer =
        receivedAt > snapshot.requestedAt || (tracker.state === state && !tracker.paused);
      if (isNewer && isSameUser(report, snapshot)) states.set(key, state);
    }
    return snapshot.data.tasks.map((task) => {
      const { task_key, evaluator, today_status, open, locked_by, progress } = task;
      if (today_status === "done" || !open || locked_by.length) return task;
      const current =
        evaluator === "total"
          ? progress.current + this.#getUnsavedMs(task_key, states, snapshot.data.tasksByKey)
          : Math.max(progress.current, states.get(task_key)?.progress.current ?? 0);
      return { ...task, progress: { ...progress, current } };
    });
  }

  /**
   * A total is the union of its members' time. Trackers may overlap each other and earlier saves,
   * so this returns the most that one tracker has gained since the total's saved time changed.
   * @param {string} totalKey @param {Map<string, State>} states @param {Map<string, Task>} tasksByKey
   */
  #getUnsavedMs(totalKey, states, tasksByKey) {
    const memberKeys = findTaskTree(totalKey, tasksByKey);
    const gains = [...states].map(([key, { accumulated_ms }]) => {
      const member = memberKeys.has(key) && tasksByKey.get(key);
      if (!member || member.today_status === "done") return 0;
      const baselineMs = this.#baselines.get(totalKey)?.accumulatedMs.get(key) ?? 0;
      return accumulated_ms - Math.max(baselineMs, member.elapsed_seconds * 1000);
    });
    return Math.max(0, ...gains);
  }

  /** @param {Tracker} tracker */
  #handleProgress(tracker) {
    const { state } = tracker;
    if (!state) return;
    const { jwt } = tracker.relay.auth;
    this.#reports.set(state.task_key, { tracker, state, jwt, receivedAt: performance.now() });
    const saveKey = getSaveKey(state, !!tracker.paused);
    const isSaved = saveKey !== this.#saveKeys.get(tracker) || state.also_completed || state.lost;
    this.#saveKeys.set(tracker, saveKey);
    if (isSaved) this.#listener.onSave();
    this.#listener.onProgress();
  }
}

/**
 * Returns a string that changes when a response may follow a save. It is "" while only unsaved time
 * accumulates.
 * @param {State} state @param {boolean} isPaused
 */
function getSaveKey({ completed_at, progress, accumulated_ms }, isPaused) {
  const count = progress.unit === "cases" && progress.current;
  return [completed_at, count, isPaused && accumulated_ms].filter(Boolean).join();
}

/** @param {Report} report @param {Snapshot} snapshot */
const isSameUser = ({ tracker, jwt }, { api, data }) =>
  getServerUrl(tracker.relay.options) === api.serverUrl && api.isSameUser(jwt, data.identityClaims);
