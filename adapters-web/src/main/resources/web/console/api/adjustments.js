// Adjusts a user's points. While an adjustment's outcome is unknown, the next one for that user
// reuses its idempotency key, so the server applies at most one of them, whatever their values.
import { buildUserPath, getJson, sendRequest } from "./admin.js";
import { getPendingAdjustments, storePendingAdjustments } from "./pending-adjustments.js";
import { Problem, recoverWithNull } from "./problem.js";

/** @import { LedgerEntry, ListResponse, User } from "./types.js" */

/**
 * Throws the Problem `idempotency_key_reused` if a pending adjustment with other values was applied.
 * @param {User} user
 * @param {{amount: string, reason: string}} request
 * @param {boolean} hadAccount Whether `user` has an account before this request.
 */
export async function adjustPoints(user, request, hadAccount) {
  const earlierAdjustments = getPendingAdjustments(user);
  const key = earlierAdjustments[0]?.key ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  storePendingAdjustments(user, [
    ...earlierAdjustments,
    { key, amount: request.amount, hadAccount },
  ]);
  try {
    /** @type {LedgerEntry} */
    const entry = await sendRequest("POST", buildUserPath(user, "/points"), request, {
      "Idempotency-Key": key,
    });
    removePendingAdjustments(user, key);
    return entry;
  } catch (error) {
    // The rejection of this request does not show whether an earlier one was applied.
    if (Problem.from(error).isRejected) storePendingAdjustments(user, earlierAdjustments);
    throw error;
  }
}

/**
 * Returns the ledger entry of a pending adjustment that the server has applied, or null. That
 * adjustment is then no longer pending, so the caller must report the entry.
 * @param {User} user
 */
export async function takeAppliedAdjustment(user) {
  for (const key of new Set(getPendingAdjustments(user).map((adjustment) => adjustment.key))) {
    /** @type {ListResponse<LedgerEntry> | null} */
    const entries = await getJson(buildUserPath(user, "/ledger"), { idempotency_key: key }).catch(
      recoverWithNull("user_not_found"),
    );
    const entry = entries?.items[0];
    if (entry) {
      removePendingAdjustments(user, key);
      return entry;
    }
  }
  return null;
}

/** @param {User} user @param {string} key */
function removePendingAdjustments(user, key) {
  storePendingAdjustments(
    user,
    getPendingAdjustments(user).filter((adjustment) => adjustment.key !== key),
  );
}
