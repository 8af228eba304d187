/** @import { Player } from "./types.js" */

/**
 * @typedef {object} LoadedSource One source in one player, until the player fires `emptied`.
 * @property {number} id Identifies it in stored samples.
 * @property {string} [caseId] The case whose recording it is.
 * @property {boolean} [isMismatchReported] Whether `duration_mismatch` was fired for it.
 */
/** @typedef {ReturnType<typeof samplePlayer>} Sample */

/** The events after which the player is sampled. */
export const PLAYER_EVENTS = [
  ...["play", "playing", "pause", "ended", "waiting", "seeking", "seeked", "timeupdate"],
  ...["ratechange", "loadedmetadata", "durationchange", "emptied"],
];
const HAVE_FUTURE_DATA = 3;

/** @type {WeakMap<Player, LoadedSource>} */
const loadedSources = new WeakMap();

/**
 * Returns `media` if it is a player, or the player inside it if it is a wrapper, as in Video.js.
 * @param {Player | Element} media @returns {Player}
 */
export function resolvePlayer(media) {
  const { currentTime, addEventListener } = Object(media);
  if (!addEventListener || typeof currentTime === "function") {
    throw new TypeError("trackMedia() needs a <video>, an <audio>, a wrapper of one, or a Player.");
  }
  // A custom element has no `currentTime` until it is upgraded, so it is returned unchanged.
  return (currentTime === undefined && Object(media).querySelector?.("video, audio")) || media;
}

/**
 * Returns a snapshot of `player`, with defaults for its optional properties. Times are in seconds.
 * @param {Player} player
 */
export function samplePlayer(player) {
  const loadedSource = loadedSources.get(player) ?? { id: Math.random() };
  if (!loadedSources.has(player)) {
    loadedSources.set(player, loadedSource);
    player.addEventListener("emptied", () => loadedSources.delete(player), { once: true });
  }
  const position = player.currentTime || 0;
  const duration = player.duration || 0;
  // A player that rounds its position can stop just short of its duration, and never be `ended`.
  const endTolerance = player.ended === undefined ? 0.5 : 0.05;
  const isAtEnd = duration > 0 && position > duration - endTolerance;
  const ended = !!(player.ended || (player.paused && isAtEnd));
  return {
    loadedSource,
    sourceUrl: player.currentSrc || player.src || "",
    sampledAt: Date.now() / 1000,
    position,
    duration,
    rate: player.playbackRate ?? 1,
    seeking: !!player.seeking,
    ended,
    paused: ended || player.paused !== false,
    buffering: (player.readyState ?? HAVE_FUTURE_DATA) < HAVE_FUTURE_DATA,
  };
}

/**
 * Returns true if `player` is in picture-in-picture, or in a visible document such as the page's
 * picture-in-picture window.
 * @param {Player} player
 */
export function isPlayerInPictureInPicture(player) {
  const { ownerDocument, webkitPresentationMode } = Object(player);
  return (
    Object(player).getRootNode?.().pictureInPictureElement === player ||
    webkitPresentationMode === "picture-in-picture" ||
    ownerDocument?.hidden === false
  );
}
