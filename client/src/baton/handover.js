/** @import { State } from "./types.js" */

/**
 * When one task of an `exclusive` group takes over from another, their requests race, so the server
 * sees an overlap although the user did one thing at a time. It is shorter than this.
 */
export const MAX_HANDOVER_MS = 2000;

/**
 * Returns true if `response` reports lost time, and a handover accounts for all of it.
 * @param {Partial<State>} response
 */
export const isHandover = ({ lost }) =>
  !!lost && lost.reduce((sum, { ms }) => sum + ms, 0) < MAX_HANDOVER_MS;
