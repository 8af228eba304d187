// The part of a dialog's summary that identifies the user.
import { fetchAccount, fetchAccountsById } from "../api/users.js";
import { formatQuotedList } from "../ui/format.js";

/** @import { User } from "../api/types.js" */

/** @param {User} user */
export function describeUser({ iam_id, domain_id }) {
  return { User: iam_id, Domain: domain_id };
}

/**
 * Returns the account of `user`, or null and a warning that the change would create it.
 * @param {User} user
 */
export async function fetchAccountStatus(user) {
  const account = await fetchAccount(user);
  if (account) return { account, warnings: [] };
  const otherDomains = (await fetchAccountsById(user.iam_id)).map(({ domain_id }) => domain_id);
  const otherDomainsNote =
    otherDomains.length > 0
      ? ` A user with this id exists in ${formatQuotedList(otherDomains)}.`
      : "";
  const warning = `This creates an account: the domain “${user.domain_id}” has no user “${user.iam_id}”.${otherDomainsNote}`;
  return { account, warnings: [warning] };
}
