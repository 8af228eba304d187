/** @typedef {Exclude<keyof PauseReasons, "first" | "isAway">} PauseCause */

/**
 * The reason that each cause gives for a pause, or "". Causes are set and cleared independently,
 * and time counts only while all are "". The fields are in order of precedence.
 */
export class PauseReasons {
  /** `stopped`. It is never cleared. */
  stop = "";
  /** `locked`, while that is the session's state. */
  lock = "";
  /** `hidden` */
  visibility = "";
  /** `check_missed`, or `hidden` if a presence check is due in a hidden page. */
  check = "";
  /** The oldest reason that was passed to `pause()` and is not cleared. */
  caller = "";
  /** `elsewhere` */
  otherCase = "";
  /** `idle` */
  idle = "";
  /** The player's reason, such as `seeking`. */
  player = "";
  /** `other_task`, while another task of the same `exclusive` group counts in this browser. */
  group = "";

  /** The reason with the highest precedence, or "". @returns {string} */
  get first() {
    return Object.values(this).find(Boolean) ?? "";
  }

  /** Whether the user cannot see a presence check. A paused player does not prevent that. */
  get isAway() {
    const { stop, visibility, caller, otherCase, idle, group } = this;
    return !!(stop || visibility || caller || otherCase || idle || group);
  }
}
