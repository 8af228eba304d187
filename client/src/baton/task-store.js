/** @import { ReadOptions, UserTasks } from "./element-types.js" */
/** @import { PresenceSignal } from "./presence.js" */
/** @import { Snapshot } from "./tracker-follower.js" */
/** @import { Failure, Problem } from "./types.js" */
import { isRetryable, withTimeout } from "./api.js";
import { AuthState } from "./auth-state.js";
import { isPageUnloaded, observePresence } from "./presence.js";
import { getTaskPath } from "./task-queries.js";
import { TrackerFollower } from "./tracker-follower.js";
import { ApiError, UserApi } from "./user-api.js";

/** @typedef {(api: UserApi, previous?: UserTasks) => Promise<UserTasks>} DataLoader */

const POLL_INTERVAL_MS = 60_000;
const MIN_RETRY_DELAY_MS = 1000;
const MAX_RETRY_DELAY_MS = 30_000;

/**
 * Keeps the signed-in user's tasks loaded while the page is visible. The data is discarded as soon
 * as `token` returns another user, and is unconfirmed whenever that could have happened unseen.
 */
export class TaskStore {
  /** The latest error, until a load succeeds. @type {Problem | undefined} */
  error;

  #options;
  #authKey;
  #loadData;
  #onChange = () => {};
  #unsubscribe;
  #auth = new AuthState(
    () => this.#options.token(),
    (previousUserId) => previousUserId !== undefined && this.#handleUserChange(),
    () => this.#onChange(),
  );
  #follower = new TrackerFollower({
    onProgress: () => this.#onChange(),
    onSave: () => this.#reload(),
    onUserChange: () => this.refresh(true),
  });
  /** @type {Snapshot | undefined} */
  #snapshot;
  /** Incremented to make the load in flight obsolete. */
  #generation = 0;
  /** @type {"idle" | "loading" | "stale"} A `stale` load is repeated when it ends. */
  #loadStatus = "idle";
  #nextLoad = { scheduledAt: 0, delayMs: 0 };
  #failureCount = 0;
  #isHidden = true;

  /**
   * @param {ReadOptions} options @param {string} authKey @param {DataLoader} loadData
   * @param {() => void} onChange It is not called before the constructor returns.
   */
  constructor(options, authKey, loadData, onChange) {
    this.#options = options;
    this.#authKey = authKey;
    this.#loadData = loadData;
    this.#unsubscribe = observePresence((signal) => this.#handlePresence(signal));
    this.#handlePresence("poll");
    this.#onChange = onChange;
  }

  /** The saved data. It is replaced by each load. */
  get data() {
    return this.#snapshot?.data;
  }

  /** Whether `data` is known to belong to the user who is signed in now. */
  get isConfirmed() {
    return !this.#auth.isStale;
  }

  /** Returns the tasks of `data`, with the time that the page's trackers have not saved yet. */
  getLiveTasks() {
    return this.#snapshot ? this.#follower.getLiveTasks(this.#snapshot) : [];
  }

  /**
   * Reads the user again if the source of the JWT has changed. It can be called on every render.
   * @param {ReadOptions} options @param {string} authKey
   */
  configure(options, authKey) {
    const isNewAttribute = authKey !== this.#authKey;
    const isNewFunction = options.token !== this.#options.token;
    this.#options = options;
    this.#authKey = authKey;
    if (isNewAttribute) this.refresh(true);
    else if (isNewFunction && !this.#isHidden) {
      this.#auth.invalidate();
      // The next load reports a `token` that fails.
      this.#auth.refresh(true).catch(() => this.#reload());
    }
  }

  /**
   * Reloads the signed-in user and their data.
   * @param {boolean} isUserInDoubt Whether the data is unconfirmed at once, and not only if `token`
   *   is slow.
   */
  refresh(isUserInDoubt = false) {
    this.#auth.invalidate(isUserInDoubt);
    this.#load();
  }

  /**
   * Checks in, unless the user has changed since `data` was loaded, and reloads. Resolves with false
   * if the outcome is unknown.
   * @param {string} key
   */
  async checkIn(key) {
    const sendCheckIn = async () => {
      const api = await this.#createApi();
      if (!this.#snapshot?.api.isSameUser(this.#auth.jwt, this.#auth.claims)) return;
      await api.sendRequest(`${getTaskPath(key)}/check-ins`, {});
    };
    const failure = await findFailure(sendCheckIn());
    this.#follower.retryTrackers();
    await this.#load();
    // After a rejection, the reloaded task gives the reason.
    return !failure || !isRetryable(failure);
  }

  stop() {
    this.#onChange = () => {};
    this.#isHidden = true;
    this.#generation++;
    this.#unsubscribe();
    this.#follower.stop();
  }

  /**
   * A `poll` signal arrives every second, so no other timer is needed.
   * @param {PresenceSignal} signal
   */
  #handlePresence(signal) {
    if (signal === "input") return;
    const wasHidden = this.#isHidden;
    this.#isHidden = document.hidden || isPageUnloaded();
    const { scheduledAt, delayMs } = this.#nextLoad;
    const isDue = this.#loadStatus === "idle" && Math.abs(Date.now() - scheduledAt) >= delayMs;
    // Another user may sign in from another tab, or before the Back button restores this page.
    if (wasHidden !== this.#isHidden) this.refresh(true);
    else if (signal === "focus") this.refresh();
    else if (isDue) this.#load();
    this.#follower.discoverTrackers();
  }

  #handleUserChange() {
    this.#snapshot = this.error = undefined;
    this.#load();
    this.#onChange();
  }

  /** Loads after the load in flight, so that frequent calls cannot prevent it from finishing. */
  #reload() {
    if (this.#loadStatus === "idle") this.#load();
    else this.#loadStatus = "stale";
  }

  /** Loads now, and makes the load in flight obsolete. */
  async #load() {
    if (this.#isHidden) return;
    const generation = ++this.#generation;
    const isCurrent = () => generation === this.#generation;
    this.#loadStatus = "loading";
    const failure = await findFailure(this.#loadSnapshot(isCurrent), (stall) => {
      if (isCurrent()) this.#setError(stall);
    });
    if (!isCurrent()) return;
    const isStale = /** @type {string} */ (this.#loadStatus) === "stale";
    this.#loadStatus = "idle";
    if (failure) return this.#handleFailure(failure);
    this.#failureCount = 0;
    this.#nextLoad = { scheduledAt: Date.now(), delayMs: POLL_INTERVAL_MS };
    if (isStale) this.#load();
  }

  /** @param {() => boolean} isCurrent */
  async #loadSnapshot(isCurrent) {
    const api = await this.#createApi();
    if (!isCurrent()) return;
    const requestedAt = performance.now();
    const data = await this.#loadData(api, this.data);
    if (!isCurrent()) return;
    this.#auth.claims = data.identityClaims;
    if (!api.isSameUser(this.#auth.jwt, data.identityClaims)) return this.#reload();
    const snapshot = { api, data, requestedAt };
    this.#follower.applySnapshot(snapshot, this.#snapshot);
    this.#snapshot = snapshot;
    this.error = undefined;
    this.#onChange();
  }

  /** Calls `token`, and rejects with an `ApiError` if it returns no JWT. */
  async #createApi() {
    await this.#auth.refresh(true);
    if (!this.#auth.userId) throw new ApiError(this.#auth.error);
    return new UserApi(this.#options, this.#auth.jwt);
  }

  /** @param {Failure} failure */
  #handleFailure(failure) {
    const backoffMs = Math.min(MIN_RETRY_DELAY_MS * 2 ** this.#failureCount++, MAX_RETRY_DELAY_MS);
    const delayMs = Math.max(backoffMs * (1 - Math.random() / 2), failure.retryAfterMs || 0);
    this.#nextLoad = { scheduledAt: Date.now(), delayMs };
    this.#setError(failure);
  }

  /** @param {Failure} failure */
  #setError(failure) {
    const { code, detail } = failure;
    // On a site with no event listeners, the console is the only place where errors appear.
    if (code !== this.error?.code) console.warn(`Baton ${code}: ${detail}`);
    this.error = { code, detail, final: !isRetryable(failure) };
    if (this.error.final) this.#snapshot = undefined;
    this.#onChange();
  }
}

/**
 * Resolves with the reason why `request` failed or timed out, or with undefined.
 * @param {Promise<void>} request @param {(failure: Failure) => void} [onStall]
 * @returns {Promise<Failure | void>}
 */
function findFailure(request, onStall) {
  const result = request.catch((cause) => {
    if (cause instanceof ApiError) return cause.failure;
    throw cause;
  });
  return withTimeout(result, onStall);
}
