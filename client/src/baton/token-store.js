/** @import { Failure, RelayOptions } from "./types.js" */
import { callApi, getApiUrl, HEARTBEAT_PATH, isRetryable, withTimeout } from "./api.js";
import { RetryPolicy } from "./retry-policy.js";

/**
 * Persists one user's session token while it has unsaved time, and saves the tokens that the user's
 * other pages have stored.
 */
export class TokenStore {
  /** Whether the last write failed, or there is no storage. */
  hasFailed = false;
  /** Whether the server has yet to accept a token of another page. */
  hasBacklog = false;
  #options;
  #onFlushed;
  #keyPrefix;
  #key;
  #isFlushed = false;
  #isClosed = false;
  #retryPolicy = new RetryPolicy();
  #retryTimer = 0;

  /**
   * @param {RelayOptions} options @param {string} userId
   * @param {() => void} onFlushed Called when another page's time may have been saved.
   */
  constructor(options, userId, onFlushed) {
    this.#options = options;
    this.#onFlushed = onFlushed;
    /** Identifies the server and the user. */
    this.scope = `${getApiUrl(options)} ${userId}`;
    this.#keyPrefix = `baton ${this.scope} `;
    this.#key = this.#keyPrefix + Math.random();
  }

  /** @param {string} token The token to store, or "" to remove the stored one. */
  async setToken(token) {
    const { storage } = this.#options;
    try {
      await (token ? storage?.setItem(this.#key, token) : storage?.removeItem(this.#key));
      this.hasFailed = !storage;
    } catch {
      this.hasFailed = true;
    }
  }

  /** Makes the next `flushStoredTokens` read the storage again. */
  invalidate() {
    this.#isFlushed = false;
  }

  /** Saves the stored tokens, unless it has already run since the last `invalidate`. */
  flushStoredTokens() {
    if (!this.#isFlushed) this.#flush();
    this.#isFlushed = true;
  }

  /** Skips the backoff of the tokens that are not saved yet. */
  retryNow() {
    if (this.hasBacklog) this.#flush();
  }

  /** Ends the retries. The tokens stay in storage until their user returns. */
  close() {
    this.#isClosed = true;
  }

  /** Sends every stored token, and repeats with backoff until none has a transient failure. */
  async #flush() {
    clearTimeout(this.#retryTimer);
    if (this.#isClosed) return;
    /** @type {Failure | undefined} */
    let failure;
    try {
      const keys = ((await this.#options.storage?.getAllKeys()) ?? []).filter(
        (key) => key.startsWith(this.#keyPrefix) && key !== this.#key,
      );
      this.hasBacklog ||= keys.length > 0;
      failure = (await Promise.all(keys.map((key) => this.#sendToken(key)))).find(Boolean);
    } catch {
      // Storage that cannot be read has no tokens to save.
    }
    clearTimeout(this.#retryTimer);
    if (failure) {
      const delayMs = this.#retryPolicy.nextDelayMs(failure, false);
      this.#retryTimer = setTimeout(() => this.#flush(), delayMs);
    } else if (this.hasBacklog) {
      this.hasBacklog = false;
      this.#retryPolicy.reset();
      // Another tracker may have saved and removed the tokens, so this is needed even with no keys.
      this.#onFlushed();
    }
  }

  /**
   * Saves the token under `key`. Returns the failure if it is transient.
   * @param {string} key @returns {Promise<Failure | undefined>}
   */
  async #sendToken(key) {
    const { storage } = this.#options;
    const session_id = await storage?.getItem(key);
    const body = { session_id, resume: true, save: true, away: true };
    const response = await withTimeout(callApi(this.#options, HEARTBEAT_PATH, body));
    if (!response.progress && isRetryable(response)) return response;
    // A page that is still open may have stored a newer token under the same key.
    if (session_id === (await storage?.getItem(key))) await storage?.removeItem(key);
    this.#onFlushed();
  }
}
