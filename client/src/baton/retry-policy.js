/** @import { SessionEvent } from "./state-machine.js" */
/** @import { Failure } from "./types.js" */
import { isRetryable } from "./api.js";

/** The interval between requests while the task is done, locked or waiting for a sign-in. */
export const POLL_INTERVAL_MS = 30_000;
const DEFAULT_MAX_GAP_MS = 15_000;
const MIN_DELAY_MS = 500;
const MAX_HEDGE_DELAY_MS = 5000;

/**
 * Returns the event that `failure` causes in the session, or undefined if the session is unaffected
 * and the same request can be retried.
 * @param {Failure} failure @returns {SessionEvent | undefined}
 */
export function classifyFailure(failure) {
  const { code, status } = failure;
  if (code === "session_expired" || code === "session_invalid") return "expire";
  if (code === "task_locked") return "lock";
  if (status !== 401 && !isRetryable(failure)) return "reject";
}

/** Decides how long a relay waits before it repeats a request. */
export class RetryPolicy {
  #maxGapMs = DEFAULT_MAX_GAP_MS;
  #failureCount = 0;

  /**
   * How long a request may go unanswered before a second one is sent in parallel. It is short
   * enough that two heartbeats can be lost within one `max_gap_ms`.
   */
  get hedgeDelayMs() {
    return Math.min(Math.max(this.#maxGapMs / 4, MIN_DELAY_MS), MAX_HEDGE_DELAY_MS);
  }

  /**
   * Resets the backoff.
   * @param {number} maxGapMs The task's `max_gap_ms`.
   */
  reset(maxGapMs = this.#maxGapMs) {
    this.#maxGapMs = maxGapMs;
    this.#failureCount = 0;
  }

  /**
   * Counts `failure`, and returns an exponential backoff with jitter, or `Retry-After` if it is
   * longer.
   * @param {Failure} failure
   * @param {boolean} hasData Whether a long delay could lose time or delay an award.
   */
  nextDelayMs({ code, status, retryAfterMs }, hasData) {
    // A fast retry cannot resolve these: the user must sign in, or complete another task.
    const needsUserAction = status === 401 || code === "task_locked";
    const maxDelayMs = hasData && !needsUserAction ? this.hedgeDelayMs : POLL_INTERVAL_MS;
    const backoffMs = Math.min(MIN_DELAY_MS * 2 ** this.#failureCount++, maxDelayMs);
    return Math.max(retryAfterMs || 0, backoffMs * (1 - Math.random() / 2));
  }
}
