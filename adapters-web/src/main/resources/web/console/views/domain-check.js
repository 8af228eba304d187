// Detects a mistyped `domain_id` filter, for which the API would return an empty result.
import { getKeyDomain } from "../api/current-key.js";
import { hasDomainItems } from "../api/users.js";
import { trimInvisibleCharacters } from "../ui/format.js";

/**
 * Returns the message for the `domain_id` of a route, or null. The view itself reports a failed
 * request or an invalid id.
 * @param {{path: string, query: URLSearchParams}} route
 */
export function findRouteDomainProblem({ path, query }) {
  const domainId = query.get("domain_id") ?? "";
  const isTrimmedByView = path === "users" && !query.has("exact");
  return findDomainProblem(isTrimmedByView ? trimInvisibleCharacters(domainId) : domainId).catch(
    () => null,
  );
}

/**
 * Returns a message if `domainId` is set and has no data, or else null.
 * @param {string | undefined} domainId
 */
export async function findDomainProblem(domainId) {
  if (!domainId?.trim() || getKeyDomain() || (await hasDomainData(domainId))) return null;
  const message = `No such domain has data: “${domainId}” has no users and no actions.`;
  const trimmedId = trimInvisibleCharacters(domainId);
  for (const candidate of new Set([trimmedId, trimmedId.toLowerCase()])) {
    if (candidate && candidate !== domainId && (await hasDomainData(candidate)))
      return `${message} Did you mean “${candidate}”?`;
  }
  return `${message} Spaces and letter case are part of a domain id.`;
}

/** An erased domain has no users, but keeps its actions. @param {string} domainId */
async function hasDomainData(domainId) {
  return (await hasDomainItems("users", domainId)) || hasDomainItems("actions", domainId);
}
