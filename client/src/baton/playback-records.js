/**
 * The format and the storage of playback that the server has not credited yet. Each record belongs
 * to one user and one case, and lasts until it is sent.
 */

/** @import { Relay } from "../baton-relay.js" */
/** @import { LoadedSource } from "./player.js" */
/** @import { BufferedSample } from "./sample-buffer.js" */
/** @import { PlayedPart, State } from "./types.js" */
import { parseClaims } from "./auth-state.js";
import { createAnalyzer } from "./playback-analyzer.js";
import { PlaybackSource } from "./playback-source.js";

/**
 * @typedef {object} PlaybackRecord
 * @property {string} task
 * @property {string} caseId
 * @property {number} storedAt In epoch milliseconds on the device's clock.
 * @property {boolean} isFromOutage If false, the page was merely left before its last response.
 * @property {Record<string, number>} claimHashes The result of `hashClaims` for the user's JWT.
 * @property {string[]} identityClaims The server's `identity_claims`, as far as they were known.
 * @property {number} [durationSeconds] The task's `duration_seconds`, to which `parts` are scaled.
 * @property {PlayedPart[]} parts It can be empty if the task only needs more time.
 * @property {BufferedSample[]} samples The playback, if the task's settings were not known yet.
 */

/** It differs from the prefix of tokens, which every version of the client sends as they are. */
const KEY_PREFIX = "baton-playback ";
/** The server recovers an expired token for the same period. */
const MAX_AGE_MS = 7 * 86_400_000;

/** The keys of the records that this page is writing or sending. @type {Set<string>} */
export const ownedKeys = new Set();
/** The sources in restored samples, by id, so that only one case can claim each of them. */
const restoredSources = new Map();

/** @param {string} scope The server and the user. */
export const createRecordKey = (scope) => `${KEY_PREFIX}${scope} ${Math.random()}`;

/**
 * Stores `record`, or without one removes the stored record. Returns false if the storage failed.
 * @param {string} key @param {PlaybackRecord} [record]
 */
export function writeRecord(key, record) {
  try {
    if (record) localStorage.setItem(key, JSON.stringify(record));
    else localStorage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}

/**
 * Returns the records that other pages have stored for the user of `relay`. It removes the expired
 * and the malformed records of every user.
 * @param {Relay} relay @returns {[string, PlaybackRecord][]}
 */
export function findRecords(relay) {
  const userPrefix = `${KEY_PREFIX}${relay.tokenStore?.scope} `;
  return listKeys().flatMap((key) => {
    const record = readRecord(key);
    if (!record) writeRecord(key);
    return record && key.startsWith(userPrefix) && isOfUser(record, relay) ? [[key, record]] : [];
  });
}

/**
 * Returns true if the server identifies the user of `relay` by the same claims as the record's.
 * @param {PlaybackRecord} record @param {Relay} relay
 */
export function isOfUser({ claimHashes, identityClaims }, { auth }) {
  if (!auth.userId) return false;
  const paths = [...identityClaims, ...auth.claims];
  const currentHashes = hashClaims(auth.jwt);
  return Object.keys({ ...claimHashes, ...currentHashes })
    .filter((name) => paths.some((path) => `${path}.`.startsWith(`${name}.`)))
    .every((name) => claimHashes[name] === currentHashes[name]);
}

/**
 * Returns a hash of each claim. During an outage the client may not know which claims identify a
 * user, and the claims themselves may be personal data.
 * @param {string} jwt
 */
export function hashClaims(jwt) {
  const hashValue = (/** @type {unknown} */ value) =>
    [...JSON.stringify(value)].reduce(
      (hash, character) => Math.imul(hash ^ character.charCodeAt(0), 16_777_619),
      2_166_136_261,
    );
  return Object.fromEntries(
    Object.entries(parseClaims(jwt)).map(([name, value]) => [name, hashValue(value)]),
  );
}

/**
 * Returns the parts of `record` under the task's settings in `state`.
 * @param {PlaybackRecord} record @param {State} state @returns {PlayedPart[]}
 */
export function restoreParts({ parts, samples, durationSeconds }, state) {
  const source = new PlaybackSource(() => {});
  if (durationSeconds === state.duration_seconds) source.addClosedParts(parts);
  const analyzer = createAnalyzer(state);
  for (const { sample, isBlocked } of samples) {
    const loadedSource = restoreSource(sample.loadedSource);
    source.addAnalysis(analyzer.analyzeSample({ ...sample, loadedSource }, isBlocked));
  }
  return source.pendingParts;
}

/** @param {LoadedSource} source @returns {LoadedSource} */
function restoreSource(source) {
  if (!restoredSources.has(source.id)) restoredSources.set(source.id, source);
  return restoredSources.get(source.id);
}

function listKeys() {
  try {
    return Object.keys(localStorage).filter(
      (key) => key.startsWith(KEY_PREFIX) && !ownedKeys.has(key),
    );
  } catch {
    return [];
  }
}

/**
 * Returns undefined if the record is missing, malformed or expired.
 * @param {string} key @returns {PlaybackRecord | undefined}
 */
function readRecord(key) {
  try {
    const record = JSON.parse(localStorage.getItem(key) ?? "");
    const { claimHashes, identityClaims, parts, samples } = record;
    const isValid = claimHashes && [identityClaims, parts, samples].every(Array.isArray);
    return isValid && Date.now() - record.storedAt < MAX_AGE_MS ? record : undefined;
  } catch {}
}
