/** @import { ReadOptions } from "./element-types.js" */
/** @import { Failure } from "./types.js" */
import { getApiUrl, TIMEOUT_MS } from "./api.js";
import { parseUserId } from "./auth-state.js";

/** An error response of the user API, or a missing or malformed JWT. */
export class ApiError extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(failure.detail);
    this.failure = failure;
  }
}

/** Returns Baton's URL without a trailing slash. @param {{server?: string}} options */
export const getServerUrl = ({ server }) =>
  (server ?? import.meta.url.replace(/baton\/[^/]*$/, "")).replace(/\/$/, "");

/** Calls the user API with one JWT, so that all of its responses belong to one user. */
export class UserApi {
  #options;
  #jwt;

  /** @param {ReadOptions} options @param {string} jwt */
  constructor(options, jwt) {
    this.#options = options;
    this.#jwt = jwt;
    this.serverUrl = getServerUrl(options);
  }

  /**
   * Returns the response body, or rejects with an `ApiError` or a network error.
   * @param {string} path @param {object} [body] @returns {Promise<any>}
   */
  async sendRequest(path, body) {
    const url = getApiUrl({ server: this.serverUrl }) + path;
    const response = await (this.#options.fetch ?? fetch)(url, {
      method: body ? "POST" : "GET",
      headers: new Headers({ Authorization: `Bearer ${this.#jwt}` }),
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const { ok, status, headers } = response;
    const json = await response.json().catch(() => {});
    if (ok && json) return json;
    if (!json?.code) throw new Error(`${url} returned ${status}, not a Baton response.`);
    const retryAfterMs = 1000 * Number(headers.get("Retry-After"));
    throw new ApiError({ code: json.code, detail: json.detail, status, retryAfterMs });
  }

  /**
   * Returns true if `otherJwt` identifies the same user.
   * @param {string} otherJwt @param {string[]} identityClaims The server's `identity_claims`.
   */
  isSameUser(otherJwt, identityClaims) {
    return parseUserId(this.#jwt, identityClaims) === parseUserId(otherJwt, identityClaims);
  }
}
