/** @import { PauseCause } from "./baton/pause-reasons.js" */
/** @import { SessionEvent } from "./baton/state-machine.js" */
/** @import { Failure, HeartbeatSource, SentRequest, State } from "./baton/types.js" */
import { callApi, HEARTBEAT_PATH, withTimeout } from "./baton/api.js";
import { AuthState } from "./baton/auth-state.js";
import { PageTimeSource } from "./baton/page-time-source.js";
import { PauseReasons } from "./baton/pause-reasons.js";
import { RequestScheduler } from "./baton/request-scheduler.js";
import { classifyFailure, POLL_INTERVAL_MS, RetryPolicy } from "./baton/retry-policy.js";
import { Session } from "./baton/session.js";
import { throttle } from "./baton/throttle.js";
import { TokenStore } from "./baton/token-store.js";

/** @typedef {import("./baton/types.js").RelayOptions} RelayOptions */
/** @typedef {import("./baton/types.js").Listener} Listener */

const JWT_MAX_AGE_MS = 15_000;
/** Allows 4 heartbeats per second, a fifth of the default of `baton.limits.per-second`. */
const MIN_READINGS_INTERVAL_MS = 250;

/**
 * Sends the signed-in user's session starts and heartbeats, each with the token from the previous
 * response. It needs no DOM. Its states and transitions are in `baton/state-machine.js`.
 */
export class Relay {
  /** The reason why time is not counting, or "". */
  paused = "";
  pauseReasons = new PauseReasons();
  /** Whether the page is hidden. Time may still count, as in picture-in-picture. */
  isPageHidden = false;
  /** Whether another task of its `exclusive` group has priority, so earlier playback must wait. */
  isYielding = false;
  auth = new AuthState(
    () => this.options.token(),
    (previousUserId, isReported) => this.#handleUserChange(previousUserId, isReported),
    (isStale) => this.#emit("stale", isStale),
  );

  #emit;
  #session = new Session();
  #retryPolicy = new RetryPolicy();
  #scheduler = new RequestScheduler(
    () => this.#isRequestNeeded,
    () => this.#sendRequest(),
    () => this.#resolveStop(),
  );
  /** @type {Set<string>} */
  #callerReasons = new Set();
  /** Incremented to make the requests in flight obsolete, so that their responses are ignored. */
  #generation = 0;
  /**
   * How many more requests must synchronize: read the JWT first, and save, which loads what other
   * pages have saved. The object is replaced and never reset, so that a request in flight cannot
   * satisfy a later demand.
   */
  #sync = { remaining: 1 };
  /** Whether the next heartbeat must follow the request in flight with no delay. */
  #isRequestDue = false;
  #requestReadings = throttle(() => this.#expediteHeartbeat(), MIN_READINGS_INTERVAL_MS);
  #resolveStop = () => {};
  /** @type {Promise<void>} */
  #stopped = new Promise((resolve) => {
    this.#resolveStop = () => this.pauseReasons.stop && resolve();
  });

  /** @param {RelayOptions} options @param {Listener} [emit] @param {HeartbeatSource} [source] */
  constructor(options, emit = () => {}, source = new PageTimeSource()) {
    this.options = options;
    this.#emit = emit;
    this.source = source;
    this.requestNow();
  }

  /** The detail of the latest `progress` event for the signed-in user, unless it is stale. */
  get state() {
    return this.auth.isStale ? undefined : this.#session.state;
  }

  /** The latest error, until a request succeeds. */
  get error() {
    return this.#session.error;
  }

  /** The open presence check, if any. */
  get check() {
    return this.#session.check;
  }

  /** Whether the session token may contain time that the server has not saved. */
  get isUnsaved() {
    return this.#session.isUnsaved;
  }

  /** Where the unsaved progress is kept. @returns {import("./baton/types.js").Unsaved} */
  get unsaved() {
    if (!this.isUnsaved) return "";
    return this.tokenStore?.hasFailed ? "memory" : "stored";
  }

  /** It is replaced when the user changes. */
  get tokenStore() {
    return this.#session.tokenStore;
  }

  /** The tasks that are known to share an `exclusive` group with this one. */
  get conflicts() {
    return this.#session.conflicts;
  }

  /** Whether the relay is stopped and has nothing left to send. */
  get isEnded() {
    return !!this.pauseReasons.stop && !this.#isRequestNeeded && !this.isYielding;
  }

  get isSignedOut() {
    return this.auth.userId === "";
  }

  /** Pauses counting until `resume` clears `reason`. */
  pause(reason = "paused") {
    this.setPauseReason("caller", [...this.#callerReasons.add(reason)][0]);
  }

  /**
   * Clears `reason`, or by default every reason that was passed to `pause`.
   * @param {string} [reason]
   */
  resume(reason) {
    if (reason) this.#callerReasons.delete(reason);
    else this.#callerReasons.clear();
    this.setPauseReason("caller", [...this.#callerReasons][0] ?? "");
  }

  /** @param {PauseCause} cause @param {string} reason The reason, or "" to clear it. */
  setPauseReason(cause, reason) {
    const hadReason = this.pauseReasons.first;
    const wasAway = this.#isAway;
    this.pauseReasons[cause] = reason;
    this.#updatePaused();
    if ((hadReason && !this.pauseReasons.first) || (wasAway && this.#canReceiveDeferredCheck)) {
      this.requestNow();
    }
  }

  /** Reloads the user and their saved progress twice, because another page may still be saving. */
  refresh() {
    this.#sync = { remaining: 2 };
    this.auth.invalidate();
    this.tokenStore?.invalidate();
    this.requestNow();
  }

  /** Reads the JWT again, at most once a second, so it can be called on every render. */
  refreshUser() {
    this.auth.scheduleRefresh(true, () => {
      if (this.auth.userId && this.#session.status !== "active") this.requestNow();
    });
  }

  /** Reports that the user has answered the open presence check. */
  answer() {
    if (!this.check) return;
    this.#session.answer = this.check.id;
    this.requestNow();
    this.#emit("check", null);
  }

  /** Sends the current `readings` now, or after the request in flight. Calls are throttled. */
  sendReadings() {
    if (!this.paused) this.#requestReadings();
  }

  /** Makes the next heartbeat a save, and sends it with no delay. */
  requestSave() {
    if (this.#sync.remaining < 1) this.#sync = { remaining: 1 };
    this.#expediteHeartbeat();
  }

  /**
   * Saves and ends. The promise resolves when everything is saved or an attempt has failed. After a
   * transient failure, the save is retried until it succeeds.
   */
  stop() {
    this.setPauseReason("stop", "stopped");
    this.requestNow();
    return this.#stopped;
  }

  /** Sends a request with no delay, if one is needed and none is in flight. */
  requestNow() {
    this.#scheduler.requestNow();
  }

  /** Fetches the task with the user's saved progress. */
  fetchTask() {
    return withTimeout(callApi(this.options, this.#taskPath, undefined, this.auth.jwt));
  }

  #expediteHeartbeat() {
    // After an error, the retry takes the place of this heartbeat, and keeps its backoff.
    if (this.paused || this.error) return;
    this.#isRequestDue = true;
    this.requestNow();
  }

  get #taskPath() {
    return `tasks/${encodeURIComponent(this.options.task)}`;
  }

  get #isAway() {
    return this.pauseReasons.isAway || this.isPageHidden;
  }

  get #canReceiveDeferredCheck() {
    return this.#session.isCheckDeferred && !this.#isAway;
  }

  get #isRequestNeeded() {
    const { status, error, isUnsaved, answer } = this.#session;
    if (status === "failed") return false;
    const isStale = this.#sync.remaining > 0 || (error && !this.isSignedOut);
    const hasUnsentData = isUnsaved || answer || (this.source.hasData && !this.isYielding);
    return !!(
      !this.pauseReasons.first ||
      (isStale && !this.pauseReasons.stop) ||
      hasUnsentData ||
      this.#canReceiveDeferredCheck
    );
  }

  /**
   * Applies `event` to the session. The requests in flight used the old token, so they are
   * obsolete.
   * @param {SessionEvent} event @param {string} [token]
   */
  #transition(event, token) {
    this.#generation++;
    this.#session.dispatch(event, token);
    this.pauseReasons.lock = this.#session.status === "locked" ? "locked" : "";
  }

  /** Recomputes `paused`. If it has changed, starts or stops counting and emits the event. */
  #updatePaused() {
    const previous = this.paused;
    const { stop, first } = this.pauseReasons;
    const paused = stop || (this.#session.isDone ? "done" : first);
    if (paused === previous) return;
    this.paused = paused;
    if (!paused || !previous) this.source.setCounting(!paused);
    // The page may be about to unload, so this save waits neither for a timer nor for the JWT.
    if (!previous && this.source.isInRun) {
      this.#generation++;
      this.#sendRequest(true);
    }
    this.#emit(paused ? "pause" : "resume", paused);
  }

  /** Sends one request, and handles its response unless the request is obsolete by then. */
  async #sendRequest(isPauseSave = false) {
    const generation = this.#generation;
    this.#scheduler.dispatch("send");
    const result = withTimeout(this.#callServer(generation, isPauseSave), (failure) => {
      if (generation !== this.#generation || this.error) return;
      this.#session.error = { ...failure, final: false };
      this.#emit("error", { ...this.#session.error });
    });
    // A slow request is not cancelled. A second one is sent, and the first response is used.
    this.#scheduler.schedule(this.#retryPolicy.hedgeDelayMs);
    const { request, ...response } = await result;
    if (generation !== this.#generation) return;
    this.#scheduler.dispatch("finish");
    // A 503 or 429 response can also contain a token.
    if (response.session_id) this.#handleToken(response, request);
    if (response.progress) this.#handleSuccess(response, request);
    else this.#handleFailure(response);
  }

  /**
   * Sends a heartbeat if the session is active, and otherwise a session start. Returns the response
   * with the `request` that caused it.
   * @param {number} generation @param {boolean} isPauseSave
   */
  async #callServer(generation, isPauseSave) {
    const auth = this.auth;
    const sync = isPauseSave ? { remaining: 0 } : this.#sync;
    if (this.#session.status !== "active" || sync.remaining > 0) {
      await auth.refresh(sync.remaining > 1);
      if (generation !== this.#generation) return {};
      if (!auth.userId) {
        this.source.clear();
        return auth.error;
      }
      this.tokenStore?.flushStoredTokens();
      // A completed session's heartbeats read no storage, so only a start detects a revocation.
      if (sync.remaining > 1 && this.#session.isDone) this.#session.dispatch("expire");
    } else if (!isPauseSave && auth.ageMs >= JWT_MAX_AGE_MS) auth.scheduleRefresh(false);

    const { body, onResponse } = this.#createHeartbeat(!!this.paused || sync.remaining > 0);
    const startBody = { case_id: this.options.caseId, readings: body.readings };
    const response = await (this.#session.status === "active"
      ? callApi(this.options, HEARTBEAT_PATH, body)
      : callApi(this.options, `${this.#taskPath}/sessions`, startBody, auth.jwt));
    return { ...response, request: { body, onResponse, sync } };
  }

  /** @param {boolean} save */
  #createHeartbeat(save, away = this.#isAway) {
    const session = this.#session;
    const { resume, onResponse, ...report } = this.source.createReport();
    const answer = session.answer || undefined;
    const readings = { ...this.options.readings?.(), ...report.readings };
    this.#isRequestDue = false;
    if (!resume) session.setUnsaved(true);
    return {
      body: { session_id: session.token, resume, save, away, readings, answer },
      onResponse,
    };
  }

  /** @param {Partial<State>} response @param {SentRequest} request */
  #handleToken(response, { body, onResponse, sync }) {
    const session = this.#session;
    this.#transition("token", response.session_id);
    this.auth.claims = response.identity_claims ?? this.auth.claims;
    const isSaved = body.save && !!response.progress;
    session.setUnsaved(session.isUnsaved && !isSaved);
    // Another tab may have made a check due while this one was away.
    session.isCheckDeferred = body.away || !!(response.check_due && !response.check);
    sync.remaining--;
    onResponse(response, isSaved);
  }

  /** @param {State} response @param {SentRequest} request */
  #handleSuccess(response, { body }) {
    const { state: previous, check: previousCheck } = this.#session;
    if (this.error) this.tokenStore?.retryNow();
    const state = this.#session.applyResponse(response, this.options);
    this.#retryPolicy.reset(state.max_gap_ms);
    this.#handlePresenceCheck(state, previousCheck?.id);
    if (this.#session.isDone) {
      this.#session.setUnsaved(false);
      this.source.clear();
    } else if (isNearCompletion(state) && !isNearCompletion(previous) && this.#sync.remaining < 1) {
      // Confirms who is signed in before the heartbeat that may earn the award.
      this.#sync = { remaining: 1 };
    }
    this.#updatePaused();
    this.#scheduler.schedule(this.#getDelayMs(state, !!(body.session_id && body.answer)));
    this.#emit("progress", state);
    if (state.completed_at && state.completed_at !== previous?.completed_at) {
      this.#emit("done", { ...state, points: state.points ?? 0 });
    }
  }

  /** @param {State} state @param {string | undefined} previousCheckId */
  #handlePresenceCheck({ check, check_due, server_time }, previousCheckId) {
    const isMissed = check && server_time > check.expires_at;
    // The server drops time that runs far past a due check, so a hidden page must stop counting.
    const isDueWhileHidden = check_due && this.isPageHidden;
    this.pauseReasons.check = isMissed ? "check_missed" : isDueWhileHidden ? "hidden" : "";
    if (isMissed) this.source.clear();
    if (this.check?.id !== previousCheckId) this.#emit("check", this.check ?? null);
  }

  /**
   * Returns the delay between a successful response and the next request.
   * @param {State} state @param {boolean} wasAnswerSent Whether the last request had an `answer`.
   */
  #getDelayMs(state, wasAnswerSent) {
    const { answer, isUnsaved, isDone } = this.#session;
    const isDueWhilePaused = this.paused && (isUnsaved || this.#canReceiveDeferredCheck);
    if (this.#sync.remaining > 1 || (answer && !wasAnswerSent) || isDueWhilePaused) return 0;
    if (this.#isRequestDue && !this.paused) return 0;
    // A completed task is polled, to detect a new period or a new user.
    return isDone && this.#sync.remaining < 1 ? POLL_INTERVAL_MS : this.source.getDelayMs(state);
  }

  /** @param {Failure} failure */
  #handleFailure(failure) {
    const event = classifyFailure(failure);
    const error = { code: failure.code, detail: failure.detail, final: event === "reject" };
    if (event) this.#discardToken(event);
    else if (failure.status === 401) this.#sync = { remaining: 0 };
    // An expired session is restarted with no error.
    if (event === "expire") this.#sync = { remaining: 1 };
    else this.#session.error = error;
    this.#scheduler.schedule(this.#retryPolicy.nextDelayMs(failure, this.source.hasData));
    if (error.final) this.stop();
    this.#resolveStop();
    if (event !== "expire") this.#emit("error", { ...error });
  }

  /**
   * Leaves the `active` state, and discards the data that is invalid in the next state.
   * @param {SessionEvent} event
   */
  #discardToken(event) {
    const session = this.#session;
    this.#transition(event);
    session.setUnsaved(false);
    this.source.endRun();
    // Only after an expiry can a new session answer the open presence check.
    if (event !== "expire" && session.check) {
      session.state = /** @type {State} */ ({ ...session.state, check: undefined });
      this.#emit("check", null);
    }
    if (event === "lock") {
      // The last response may include time from while the task was locked.
      session.state = undefined;
      this.#updatePaused();
      this.source.clear();
    }
  }

  /**
   * Saves the previous user's time, and replaces their session.
   * @param {string | undefined} previousUserId Undefined when the first user is identified.
   * @param {boolean} isReported If false, the time of the change is unknown, so the time since the
   *   last heartbeat is not claimed.
   */
  #handleUserChange(previousUserId, isReported) {
    const { isUnsaved, tokenStore } = this.#session;
    if (!isReported) this.source.endRun();
    if (isUnsaved || this.source.isInRun) {
      const { body } = this.#createHeartbeat(true, true);
      withTimeout(callApi(this.options, HEARTBEAT_PATH, body)).then(
        (response) => response.progress && tokenStore?.setToken(""),
      );
    }
    tokenStore?.close();
    if (previousUserId !== undefined) this.#session = new Session();
    this.#session.tokenStore = new TokenStore(this.options, `${this.auth.userId}`, () => {
      this.#sync = { remaining: 2 };
      this.requestNow();
    });
    if (previousUserId === undefined) return;
    this.#generation++;
    this.#sync = { remaining: 1 };
    this.source.clear();
    this.#retryPolicy.reset();
    this.#scheduler.dispatch("finish");
    this.pauseReasons.check = this.pauseReasons.lock = "";
    this.#updatePaused();
    this.requestNow();
    this.#emit("reset", null);
  }
}

/**
 * Returns true if the next heartbeat may complete the task.
 * @param {State} [state]
 */
function isNearCompletion(state) {
  if (!state) return false;
  const { progress, max_gap_ms, max_rate = 1 } = state;
  return progress.target - progress.current <= (max_rate * max_gap_ms) / 3;
}
