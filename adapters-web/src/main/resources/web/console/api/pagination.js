// Pagination over API list responses and in-memory arrays.
import { getJson } from "./admin.js";

/** @import { ListResponse } from "./types.js" */

/**
 * @template T
 * @typedef {{items: T[], next: (() => Promise<Page<T>>) | null}} Page
 */

const MAX_PAGE_SIZE = "500";
const IN_MEMORY_PAGE_SIZE = 50;

/**
 * @template T
 * @param {string} path
 * @param {Record<string, string>} [query]
 * @returns {Promise<Page<T>>}
 */
export async function fetchPage(path, query = {}) {
  return createPage(await getJson(path, query), path, query);
}

/**
 * Wraps an already fetched `list` in a Page whose `next` requests `path` with the cursor.
 * @template T
 * @param {ListResponse<T>} list
 * @param {string} path
 * @param {Record<string, string>} [query]
 * @returns {Page<T>}
 */
export function createPage({ items, next_cursor: cursor }, path, query = {}) {
  /** @type {Page<T> | undefined} Cached, so that repeated searches fetch each page once. */
  let nextPage;
  const fetchNextPage = async (/** @type {string} */ nextCursor) => {
    nextPage ??= await fetchPage(path, { ...query, cursor: nextCursor });
    return nextPage;
  };
  return { items, next: cursor ? () => fetchNextPage(cursor) : null };
}

/**
 * @template T
 * @param {T[]} allItems
 * @returns {Page<T>}
 */
export function paginateArray(allItems, pageSize = IN_MEMORY_PAGE_SIZE) {
  return {
    items: allItems.slice(0, pageSize),
    next:
      allItems.length > pageSize
        ? async () => paginateArray(allItems.slice(pageSize), pageSize)
        : null,
  };
}

/**
 * @template T
 * @param {string} path
 * @param {Record<string, string>} [query]
 * @returns {Promise<T[]>}
 */
export async function fetchAllItems(path, query = {}) {
  /** @type {Page<T>} */
  let page = await fetchPage(path, { ...query, limit: MAX_PAGE_SIZE });
  const allItems = [...page.items];
  while (page.next) {
    page = await page.next();
    allItems.push(...page.items);
  }
  return allItems;
}

/**
 * @template T
 * @param {Page<T>} page
 * @param {(item: T) => boolean} predicate
 * @returns {Promise<T | undefined>}
 */
export async function findItem(page, predicate) {
  return (
    page.items.find(predicate) ?? (page.next ? findItem(await page.next(), predicate) : undefined)
  );
}
