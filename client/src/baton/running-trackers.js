/**
 * The running trackers, with the most recently acquired last.
 * @type {Set<import("../baton.js").Tracker>}
 */
export const trackers = new Set();
