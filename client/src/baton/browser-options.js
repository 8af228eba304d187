/** @import { Options, RelayOptions } from "./types.js" */
import { TIMEOUT_MS } from "./api.js";

/**
 * Adds the browser's `fetch` and `localStorage`.
 * @param {Options} options @param {string} defaultServer @returns {RelayOptions}
 */
export const toBrowserOptions = (options, defaultServer) => ({
  ...options,
  server: options.server ?? defaultServer,
  fetch(url, init) {
    // `AbortSignal.timeout` needs Safari 16.
    const controller = new AbortController();
    setTimeout(() => controller.abort(), TIMEOUT_MS);
    return (options.fetch ?? fetch)(url, {
      ...init,
      headers: new Headers(init.headers),
      keepalive: true,
      signal: controller.signal,
    });
  },
  storage: {
    getAllKeys: () => Object.keys(localStorage),
    getItem: (key) => localStorage.getItem(key),
    setItem: (key, value) => localStorage.setItem(key, value),
    removeItem: (key) => localStorage.removeItem(key),
  },
});
