/**
 * Lets only one task of an `exclusive` group use the server's clock at a time, across the pages of
 * one origin. Each page broadcasts a claim for every relay that needs the clock, and a relay yields
 * to a conflicting claim of higher priority.
 *
 * Only the server knows the groups. When two tasks first run at once, each saves, and `lost` in a
 * response reveals a conflict.
 */

/** @import { Relay } from "../baton-relay.js" */
import { isPageUnloaded, observePresence } from "./presence.js";

/**
 * @typedef {object} Claim
 * @property {string} scope The server and the user.
 * @property {string} task
 * @property {string[]} conflicts The tasks that are known to share a group with `task`.
 * @property {number} activatedAt When the user last started or focused it. It is 0 if the relay is
 *   only sending earlier playback.
 * @property {number} startedAt When the user last started it, or 0.
 * @property {boolean} isRunning Whether the server is crediting it with time.
 */
/** @typedef {{startedAt: number, probedTasks: Set<string>}} Member */

/** A page renews its claims every second, so older claims are those of a page that crashed. */
const CLAIM_TTL_MS = 3000;
/** How long two tasks overlap before each saves. It is well below `MAX_HANDOVER_MS`. */
const PROBE_DELAY_MS = 500;

const pageId = Math.random();
/** @type {Map<Relay, Member>} */
const members = new Map();
/** The claims of other pages, by page id. @type {Map<number, {claims: Claim[], at: number}>} */
const remotePages = new Map();
/** @type {BroadcastChannel | undefined} */
let channel;
/** @type {(() => void) | undefined} */
let unsubscribe;
let hadClaims = false;
let focusedAt = 0;
let lastStartedAt = 0;

/**
 * Updates the claim of `relay`. Call it after each of the relay's events.
 * @param {Relay} relay
 */
export function updateClaim(relay) {
  if (!members.has(relay)) members.set(relay, { startedAt: 0, probedTasks: new Set() });
  unsubscribe ??= observePresence((signal) => {
    if (signal === "focus") focusedAt = Date.now();
    if (signal !== "input") queueMicrotask(publishClaims);
  });
  queueMicrotask(publishClaims);
}

function publishClaims() {
  for (const [relay] of members) if (relay.isEnded) members.delete(relay);
  const claims = resolveClaims();
  if (claims.length || hadClaims) openChannel().postMessage({ id: pageId, claims });
  hadClaims = claims.length > 0;
  if (!hadClaims) {
    // A message to an open channel would evict the page from the back/forward cache.
    channel?.close();
    channel = undefined;
  }
  if (members.size) return;
  unsubscribe?.();
  unsubscribe = undefined;
}

function openChannel() {
  channel ??= new BroadcastChannel("baton");
  channel.onmessage = ({ data }) => {
    remotePages.set(data.id, { claims: data.claims, at: Date.now() });
    resolveClaims();
  };
  return channel;
}

/** Applies every known claim to this page's relays, and returns this page's claims. */
function resolveClaims() {
  const entries = [...members].map(([relay, member]) => ({
    relay,
    member,
    claim: createClaim(relay, member),
  }));
  const localClaims = entries.flatMap(({ claim }) => claim ?? []);
  const allClaims = [...localClaims];
  for (const [id, { claims, at }] of remotePages) {
    if (Math.abs(Date.now() - at) < CLAIM_TTL_MS) allClaims.push(...claims);
    else remotePages.delete(id);
  }
  for (const { relay, member, claim } of entries) {
    let mustYield = false;
    for (const other of allClaims) {
      if (other.scope !== claim?.scope || other.task === claim.task) continue;
      if (other.conflicts.includes(claim.task)) relay.conflicts.add(other.task);
      if (relay.conflicts.has(other.task)) mustYield ||= comparePriority(other, claim) > 0;
      else if (claim.isRunning && other.isRunning && !member.probedTasks.has(other.task)) {
        member.probedTasks.add(other.task);
        setTimeout(() => relay.requestSave(), PROBE_DELAY_MS);
      }
    }
    if (mustYield || relay.isYielding) setYielding(relay, mustYield);
  }
  return localClaims;
}

/**
 * Returns undefined if `relay` has neither time to count nor playback to send.
 * @param {Relay} relay @param {Member} member @returns {Claim | undefined}
 */
function createClaim(relay, member) {
  const { error, source } = relay;
  const isEligible = canCount(relay);
  const scope = relay.tokenStore?.scope;
  // The value is unique in the page, so that of two tasks the later one has priority.
  if (isEligible) member.startedAt ||= lastStartedAt = Math.max(Date.now(), lastStartedAt + 1);
  else member.startedAt = 0;
  // A save that failed has revealed nothing.
  if (error) member.probedTasks.clear();
  if (!scope || isPageUnloaded() || !(isEligible || source.hasData)) return;
  return {
    scope,
    task: relay.options.task,
    conflicts: [...relay.conflicts],
    activatedAt: member.startedAt && Math.max(member.startedAt, focusedAt),
    startedAt: member.startedAt,
    isRunning: !!relay.state && !error && !relay.isYielding && (!isEligible || source.isInRun),
  };
}

/**
 * While `isYielding`, `relay` neither counts nor sends earlier playback.
 * @param {Relay} relay @param {boolean} isYielding
 */
function setYielding(relay, isYielding) {
  relay.isYielding = isYielding;
  relay.setPauseReason("group", isYielding && canCount(relay) ? "other_task" : "");
  // The time while it yields belongs to the other task, so no later heartbeat may claim it.
  relay.source.endRun();
  if (!isYielding) relay.requestNow();
}

/** Returns true if time would count if no other task had priority. @param {Relay} relay */
const canCount = ({ paused, pauseReasons }) => !paused || paused === pauseReasons.group;

/** Returns a positive number if `left` has priority. @param {Claim} left @param {Claim} right */
const comparePriority = (left, right) =>
  left.activatedAt - right.activatedAt ||
  left.startedAt - right.startedAt ||
  (left.task < right.task ? 1 : -1);
