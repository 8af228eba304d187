/**
 * Functions that are called after each `progress` and `error` event of every tracker. They let
 * `baton-media.js` extend all trackers without being imported by `baton.js`.
 * @type {Set<(tracker: import("../baton.js").Tracker) => void>}
 */
export const responseHooks = new Set();
