/** @import { Failure, RelayOptions } from "./types.js" */

export const HEARTBEAT_PATH = "sessions/-/heartbeat";
export const TIMEOUT_MS = 15_000;
/** The server waits at most 3 s for a save, so a request that takes this long is stuck. */
const STALL_MS = 4000;

/**
 * Returns the base URL of the user API, with a trailing slash.
 * @param {{server: string}} options
 */
export const getApiUrl = ({ server }) => `${server.replace(/\/$/, "")}/api/growth/`;

/**
 * Returns true if the failure is transient. A failure with no `status` is a network error.
 * @param {{status?: number}} failure
 */
export const isRetryable = ({ status = 500 }) => status >= 500 || status === 429;

/**
 * Returns the response body. An error body also gets `status` and `retryAfterMs`. The request body
 * is sent as `text/plain`, which needs no CORS preflight.
 * @param {RelayOptions} options @param {string} path @param {object} [body] @param {string} [jwt]
 * @returns {Promise<any>}
 */
export async function callApi(options, path, body, jwt) {
  const url = getApiUrl(options) + path;
  // The browser's fetch throws if it is called as a method of `options`.
  const { fetch } = options;
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    headers: jwt ? { Authorization: `Bearer ${jwt}` } : {},
    body: JSON.stringify(body),
  });
  const { status } = response;
  const json = Object(await response.json().catch(() => {}));
  if (json.progress) return json;
  if (!json.code) throw new Error(`${url} returned ${status}, not a Baton response.`);
  return { ...json, status, retryAfterMs: 1000 * Number(response.headers.get("Retry-After")) };
}

/**
 * Resolves with the result of `request`, or with the error `unreachable` if it rejects or times
 * out.
 * @template T @param {Promise<T>} request
 * @param {(failure: Failure) => void} [onStall] Called if `request` is pending after `STALL_MS`.
 */
export function withTimeout(request, onStall = () => {}) {
  const stallTimer = setTimeout(onStall, STALL_MS, createFailure("No response in 4 seconds."));
  let timer = 0;
  const timeout = new Promise((_, reject) => {
    timer = setTimeout(reject, TIMEOUT_MS, "No response in 15 seconds.");
  });
  return Promise.race([request, timeout])
    .catch(createFailure)
    .finally(() => {
      clearTimeout(timer);
      clearTimeout(stallTimer);
    });
}

/** @param {unknown} cause */
const createFailure = (cause) => ({ code: "unreachable", detail: `${cause}` });
