/**
 * Measures the time since the user's last input. When the user arrives, counting starts only after
 * a request, and the timeout restarts then. The user is therefore credited with the whole timeout.
 */
export class IdleTimer {
  #startedAt = Date.now();
  #timeoutMs = Infinity;
  #isAwaitingRun = true;
  #timer = 0;
  #onTimeout;

  /** @param {() => void} onTimeout */
  constructor(onTimeout) {
    this.#onTimeout = onTimeout;
  }

  /** @param {boolean} isArrival Whether the user was away until now. */
  restart(isArrival) {
    this.#startedAt = Date.now();
    this.#isAwaitingRun ||= isArrival;
  }

  /** Reports that the server has started to credit time. */
  handleRunStart() {
    if (this.#isAwaitingRun && this.#remainingMs > 0) this.#startedAt = Date.now();
    this.#isAwaitingRun = false;
  }

  /**
   * Returns true if `timeoutMs` has elapsed. It must be called every second, because it schedules
   * `onTimeout` only in the last second.
   * @param {number} timeoutMs
   */
  checkIdle(timeoutMs) {
    this.#timeoutMs = timeoutMs;
    const remainingMs = this.#remainingMs;
    this.cancel();
    if (remainingMs > 0 && remainingMs < 1000)
      this.#timer = setTimeout(this.#onTimeout, remainingMs);
    return !(remainingMs > 0);
  }

  cancel() {
    clearTimeout(this.#timer);
  }

  get #remainingMs() {
    return this.#startedAt + this.#timeoutMs - Date.now();
  }
}
