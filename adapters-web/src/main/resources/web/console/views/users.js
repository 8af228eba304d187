// Lists users, and finds one by id.
import { buildUserPath, getJson } from "../api/admin.js";
import { getKeyDomain } from "../api/current-key.js";
import { fetchPage, paginateArray } from "../api/pagination.js";
import { clearAdjustmentsIfErased } from "../api/pending-adjustments.js";
import { fetchAccount, fetchAccountsById } from "../api/users.js";
import { createElement } from "../ui/dom.js";
import { createField, createForm, createInput, omitBlankValues } from "../ui/form.js";
import { formatCount, formatNumber, trimInvisibleCharacters } from "../ui/format.js";
import {
  createCard,
  createEmptyState,
  createHeading,
  createWarning,
  renderUserLink,
} from "../ui/layout.js";
import { buildRouteUrl, navigateTo } from "../ui/navigation.js";
import { createTable } from "../ui/table.js";
import { createEraseDomainButton } from "./erasure.js";
import { createAdjustButton } from "./ledger-actions.js";
import { renderUserRecord } from "./user-record.js";
import { createWaiveButton } from "./waiver.js";

/** @import { UserProfile, UserRecord } from "../api/types.js" */

/**
 * The values of the search form. An empty `domain_id` means all domains.
 * @typedef {{iam_id: string, domain_id: string}} UserSearch
 */

const DEFAULT_DOMAIN = "default";
const RECORD_PAGE_SIZE = "10";

/** @type {Record<string, (user: UserProfile) => Node | string>} */
const COLUMNS = {
  User: (user) => renderUserLink(user),
  Domain: (user) => user.domain_id,
  Balance: (user) => formatNumber(user.balance),
  "Lifetime points": (user) => formatNumber(user.lifetime),
};

/** @param {URLSearchParams} query */
export async function renderUsersView(query) {
  const enteredSearch = {
    iam_id: query.get("iam_id") ?? "",
    domain_id: query.get("domain_id") || getKeyDomain() || "",
  };
  // Accidental whitespace would credit another account, so ids are trimmed unless `exact` is set.
  const trimmedSearch = {
    iam_id: trimInvisibleCharacters(enteredSearch.iam_id),
    domain_id: trimInvisibleCharacters(enteredSearch.domain_id),
  };
  const search = query.has("exact") ? enteredSearch : trimmedSearch;
  if (!search.iam_id) return renderUserList(search);

  const hasPadding = JSON.stringify(trimmedSearch) !== JSON.stringify(enteredSearch);
  const [accounts, paddedAccounts] = await Promise.all([
    findAccounts(search),
    hasPadding ? findAccounts(enteredSearch) : [],
  ]);
  const notes =
    paddedAccounts.length > 0
      ? [renderPaddedIdWarning(enteredSearch, search === enteredSearch)]
      : [];
  const [account] = accounts;
  if (account && accounts.length === 1) {
    /** @type {UserRecord} */
    const record = await getJson(buildUserPath(account), { limit: RECORD_PAGE_SIZE });
    return [...notes, ...(await renderUserRecord(record, query))];
  }
  const results = account
    ? [renderAccountsCard(accounts, "domain")]
    : await renderMissingUser(search);
  return [createHeading("Users"), createSearchForm(search), ...notes, ...results];
}

/** @param {UserSearch} search */
async function findAccounts(search) {
  if (!search.domain_id.trim()) return fetchAccountsById(search.iam_id);
  const account = await fetchAccount(search);
  return account ? [account] : [];
}

/** @param {UserSearch} search */
function createSearchForm({ iam_id, domain_id }) {
  const fields = [
    createField("User id, or empty for all", createInput("iam_id", iam_id)),
    !getKeyDomain() && createField("Domain, or empty for all", createInput("domain_id", domain_id)),
  ];
  const form = createForm(fields, "Look up", (values) =>
    navigateTo(buildRouteUrl("users", omitBlankValues(values))),
  );
  form.className = "inline card";
  return form;
}

/** @param {UserSearch} search */
async function renderUserList(search) {
  const { domain_id } = search;
  const page = await fetchPage("users", omitBlankValues({ domain_id }));
  return [
    createHeading("Users", domain_id && createEraseDomainButton(domain_id)),
    createSearchForm(search),
    createElement("div", { class: "card" }, createTable(page, COLUMNS, "There are no users yet.")),
  ];
}

/**
 * A user without saved progress has no account, but can still receive a waiver or an adjustment.
 * @param {UserSearch} search
 */
async function renderMissingUser({ iam_id, domain_id }) {
  const user = { iam_id, domain_id: domain_id || DEFAULT_DOMAIN };
  clearAdjustmentsIfErased(user);
  const otherAccounts = domain_id ? await fetchAccountsById(iam_id) : [];
  const scope = domain_id ? `the domain “${domain_id}”` : "any domain";
  return [
    createEmptyState(`Nothing is kept for “${iam_id}” in ${scope}.`),
    ...(otherAccounts.length > 0 ? [renderAccountsCard(otherAccounts, "other domain")] : []),
    createElement(
      "div",
      { class: "row align-center" },
      createWaiveButton(user),
      createAdjustButton(user),
    ),
  ];
}

/** @param {UserProfile[]} accounts @param {string} domainNoun */
function renderAccountsCard(accounts, domainNoun) {
  const verb = accounts.length === 1 ? "has" : "have";
  return createCard(
    `${formatCount(accounts.length, domainNoun)} ${verb} a user with this id`,
    createTable(paginateArray(accounts), COLUMNS),
  );
}

/** @param {UserSearch} paddedSearch @param {boolean} isDisplayed */
function renderPaddedIdWarning(paddedSearch, isDisplayed) {
  const text = isDisplayed
    ? "This user's id or domain begins or ends with a space. It may be a slip for another."
    : "Baton also keeps a user whose id or domain has the extra space that you typed. ";
  const link = createElement(
    "a",
    { href: buildRouteUrl("users", { ...paddedSearch, exact: "1" }) },
    "Show that user",
  );
  return createWarning(text, !isDisplayed && link);
}
