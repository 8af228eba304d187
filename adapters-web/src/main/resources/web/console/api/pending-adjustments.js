// Stores the adjustments whose outcome is unknown in sessionStorage, so that their idempotency keys
// survive a cancelled dialog and a reload.

/** @import { User } from "./types.js" */
/** @typedef {{key: string, amount: string, hadAccount?: boolean}} PendingAdjustment */

const STORAGE_KEY_PREFIX = "baton.in-doubt ";

/** @param {User} user @returns {PendingAdjustment[]} */
export function getPendingAdjustments(user) {
  return JSON.parse(sessionStorage.getItem(getStorageKey(user)) ?? "[]");
}

/** @param {User} user @param {PendingAdjustment[]} adjustments */
export function storePendingAdjustments(user, adjustments) {
  if (adjustments.length > 0)
    sessionStorage.setItem(getStorageKey(user), JSON.stringify(adjustments));
  else sessionStorage.removeItem(getStorageKey(user));
}

/**
 * Removes the pending adjustments of a user who has no account, if the account existed when they
 * were sent: it has been erased since.
 * @param {User} user
 */
export function clearAdjustmentsIfErased(user) {
  if (getPendingAdjustments(user).some(({ hadAccount }) => hadAccount))
    storePendingAdjustments(user, []);
}

/** @param {string} [domainId] Limits the removal to the users of this domain. */
export function clearPendingAdjustments(domainId) {
  const prefix = STORAGE_KEY_PREFIX + (domainId ? `[${JSON.stringify(domainId)},` : "");
  for (const storageKey of Object.keys(sessionStorage)) {
    if (storageKey.startsWith(prefix)) sessionStorage.removeItem(storageKey);
  }
}

/** @param {User} user */
function getStorageKey({ domain_id, iam_id }) {
  return STORAGE_KEY_PREFIX + JSON.stringify([domain_id, iam_id]);
}
