/** @import { SessionEvent, SessionStatus } from "./state-machine.js" */
/** @import { TokenStore } from "./token-store.js" */
/** @import { Problem, RelayOptions, State } from "./types.js" */
import { isHandover } from "./handover.js";
import { getNextStatus, SESSION_TRANSITIONS } from "./state-machine.js";

/** All of a relay's data that belongs to one user. A change of user replaces the whole object. */
export class Session {
  /** @type {SessionStatus} */
  status = "starting";
  /** The latest session token while `status` is `active`, and otherwise "". */
  token = "";
  /** Whether `token` may contain time that the server has not saved. */
  isUnsaved = false;
  /** Set when the user is known. @type {TokenStore | undefined} */
  tokenStore;
  /** The latest successful response, with the task's settings. @type {State | undefined} */
  state;
  /** The latest error, until a request succeeds. @type {Problem | undefined} */
  error;
  /** The id of the presence check that the user has answered, until the server confirms it. */
  answer = "";
  /** Whether the server may have deferred a presence check to the next heartbeat without `away`. */
  isCheckDeferred = false;
  /** The tasks that are known to share an `exclusive` group with this one. @type {Set<string>} */
  conflicts = new Set();
  /** The fields of the start response that heartbeat responses omit. @type {Partial<State>} */
  #settings = {};

  /** The presence check that the user has not answered yet, if any. */
  get check() {
    const check = this.state?.check;
    return check?.id === this.answer ? undefined : check;
  }

  get isDone() {
    return this.state?.today_status === "done";
  }

  /** @param {SessionEvent} event @param {string} token The new token, for the event `token`. */
  dispatch(event, token = "") {
    this.status = getNextStatus(SESSION_TRANSITIONS, this.status, event);
    this.token = token;
  }

  /**
   * Sets `isUnsaved`, and keeps the token in storage for as long as it is true.
   * @param {boolean} isUnsaved
   */
  setUnsaved(isUnsaved) {
    this.isUnsaved = isUnsaved;
    this.tokenStore?.setToken(isUnsaved ? this.token : "");
  }

  /**
   * Updates `state` from a successful response, and returns it.
   * @param {State} response @param {RelayOptions} options
   */
  applyResponse(response, { task, caseId }) {
    // Only a start response has `max_gap_ms`.
    if (response.max_gap_ms) {
      this.#settings = {
        ...response,
        task_key: task,
        case_id: caseId,
        // These describe one response, so a later response must not inherit them.
        points: undefined,
        check: undefined,
        check_due: undefined,
        unlocked_at: undefined,
      };
    }
    this.state = { ...this.#settings, ...response };
    for (const { task_key } of response.lost ?? []) this.conflicts.add(task_key);
    if (isHandover(response)) this.state.lost = this.state.hint = undefined;
    this.error = undefined;
    if (this.state.check?.id !== this.answer) this.answer = "";
    return this.state;
  }
}
