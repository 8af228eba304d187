// Queries for users, their domains and their task periods.
import { buildUserPath, getJson } from "./admin.js";
import { fetchAllItems } from "./pagination.js";

/** @import { ListResponse, User, UserPeriod, UserProfile } from "./types.js" */

/**
 * Returns the account of `user`, or null if there is none.
 * @param {User} user
 * @returns {Promise<UserProfile | null>}
 */
export async function fetchAccount({ iam_id, domain_id }) {
  /** @type {ListResponse<UserProfile>} */
  const { items } = await getJson("users", { iam_id, domain_id });
  return items[0] ?? null;
}

/**
 * Returns the accounts with `iam_id` in all domains that the API key can read.
 * @param {string} iam_id
 * @returns {Promise<UserProfile[]>}
 */
export function fetchAccountsById(iam_id) {
  return fetchAllItems("users", { iam_id });
}

/**
 * Returns the period of the task that contains `instant`, with the state of `user` at that instant.
 * @param {User} user @param {string} task_key @param {number} instant
 * @returns {Promise<UserPeriod>}
 */
export function fetchUserPeriod(user, task_key, instant) {
  return getJson(buildUserPath(user, "/period"), { task_key, at: `${instant}` });
}

/** @param {"users" | "actions"} listPath @param {string} domain_id */
export async function hasDomainItems(listPath, domain_id) {
  /** @type {ListResponse<unknown>} */
  const { items } = await getJson(listPath, { domain_id, limit: "1" });
  return items.length > 0;
}
