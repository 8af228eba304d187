// HTTP client for the admin API. Every failure is thrown as a Problem.
import { getApiKey } from "./key-storage.js";
import { Problem } from "./problem.js";

/** @import { User } from "./types.js" */
/** @typedef {Record<string, string>} Query */

/** Applies to every request except a download. The outcome of a write is then unknown. */
const REQUEST_TIMEOUT_MS = 30_000;

/**
 * @template T
 * @param {string} path
 * @param {Query} [query]
 * @returns {Promise<T>}
 */
export function getJson(path, query = {}) {
  return sendRequest("GET", appendQuery(path, query));
}

/**
 * @template T
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {Record<string, string>} [headers]
 * @returns {Promise<T>}
 */
export async function sendRequest(method, path, body, headers = {}) {
  try {
    const response = await fetchResponse(
      method,
      path,
      body,
      headers,
      AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    );
    if (response.status === 204) return /** @type {T} */ (undefined);
    return await response
      .json()
      .catch(createRejectionHandler("broken_off", "Baton's reply broke off. Try again."));
  } catch (error) {
    // Only a 4xx problem response from Baton guarantees that the request had no effect.
    const problem = Problem.from(error);
    if (method === "GET" || problem.isRejected) throw problem;
    const detail = `This may or may not have taken effect. ${problem.message}`;
    throw new Problem({ code: problem.code, detail, isOutcomeUnknown: true, cause: problem });
  }
}

/**
 * Returns the complete response body as a Blob. Throws a Problem if the download is interrupted.
 * @param {string} path
 * @param {Query} query
 */
export async function fetchFile(path, query) {
  const response = await fetchResponse("GET", appendQuery(path, query));
  return response
    .blob()
    .catch(
      createRejectionHandler(
        "broken_off",
        "The export broke off, so nothing was saved. Try again.",
      ),
    );
}

/** @param {string} key */
export function buildTaskPath(key) {
  return `tasks/${encodeURIComponent(key)}`;
}

/**
 * `iam_id` is a query parameter, because a browser would normalize the id `..` in a path.
 * @param {User} user
 */
export function buildUserPath({ iam_id, domain_id }, subpath = "") {
  return appendQuery(`users/-${subpath}`, { iam_id, domain_id });
}

/** @param {string} path @param {Query} query */
export function appendQuery(path, query) {
  return `${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams(query)}`;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {Record<string, string>} [headers]
 * @param {AbortSignal} [signal]
 */
async function fetchResponse(method, path, body, headers = {}, signal) {
  // Replace characters that are invalid in a header, so a mistyped key gets a 401, not a TypeError.
  const sanitizedKey = getApiKey()?.replace(/[^!-~]/g, "?");
  const response = await fetch(`api/admin/${path}`, {
    method,
    body: body ? JSON.stringify(body) : null,
    cache: "no-store",
    signal,
    headers: {
      ...headers,
      Authorization: `Bearer ${sanitizedKey}`,
      "Content-Type": "application/json",
    },
  }).catch(
    createRejectionHandler(
      "unreachable",
      "Baton cannot be reached. Check the connection and try again.",
    ),
  );
  if (response.ok) return response;
  // A proxy's error page is not a problem document.
  const fallbackProblem = {
    code: "bad_reply",
    detail: `The server answered ${response.status}. Try again.`,
  };
  throw new Problem({ ...fallbackProblem, ...(await response.json().catch(() => ({}))) });
}

/** @param {string} code @param {string} detail */
function createRejectionHandler(code, detail) {
  return () => Promise.reject(new Problem({ code, detail }));
}
