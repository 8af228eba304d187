// Hash-based routing. The URL fragment identifies the view, so bookmarks, links and Back work.
let pendingNotice = "";

export function getCurrentRoute() {
  const { pathname, searchParams } = new URL(`view:${location.hash.slice(2)}`);
  return { path: pathname || "overview", query: searchParams };
}

/** @param {string} path @param {Record<string, string>} [query] */
export function buildRouteUrl(path, query = {}) {
  const search = String(new URLSearchParams(query));
  return `#/${path}${search && "?"}${search}`;
}

/**
 * Merges `changes` into the current route's query without re-rendering the view.
 * @param {Record<string, string>} changes
 */
export function updateQueryParams(changes) {
  const { path, query } = getCurrentRoute();
  history.replaceState(null, "", buildRouteUrl(path, { ...Object.fromEntries(query), ...changes }));
}

/** @param {string} routeUrl A result of `buildRouteUrl`. */
export function navigateTo(routeUrl, message = "") {
  if (routeUrl !== location.hash) history.pushState(null, "", routeUrl);
  refreshView(message);
}

/** Re-renders the current view, with `message` as the notice above it. */
export function refreshView(message = "") {
  pendingNotice = message;
  dispatchEvent(new HashChangeEvent("hashchange"));
}

export function consumeNotice() {
  const message = pendingNotice;
  pendingNotice = "";
  return message;
}
