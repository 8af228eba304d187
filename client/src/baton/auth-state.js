const BASE64URL_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
/** How long `token` may take to confirm the user before their data is treated as stale. */
const CONFIRMATION_TIMEOUT_MS = 2000;

/** Caches the JWT from the `token` option, and detects a change of user. */
export class AuthState {
  /**
   * "" if nobody is signed in, and undefined until `token` first returns.
   * @type {string | undefined}
   */
  userId;
  jwt = "";
  /**
   * The server's `identity_claims`: the claims besides `sub` and `domain_id` that identify a user.
   * @type {string[]}
   */
  claims = [];
  /** Whether the user may have changed, and `token` has not confirmed them in time. */
  isStale = false;
  #getToken;
  #onUserChange;
  #onStaleChange;
  /** The first call of `token` that can confirm the user, or 0 if they are confirmed. */
  #confirmingCall = 0;
  #staleTimer = 0;
  #lastStartedCall = 0;
  #lastAppliedCall = 0;
  #refreshedAt = 0;
  #timer = 0;

  /**
   * @param {import("./types.js").CommonOptions["token"]} getToken
   * @param {(previousUserId: string | undefined, isReported: boolean) => void} onUserChange
   * @param {(isStale: boolean) => void} [onStaleChange]
   */
  constructor(getToken, onUserChange, onStaleChange = () => {}) {
    this.#onStaleChange = onStaleChange;
    this.#getToken = getToken;
    this.#onUserChange = onUserChange;
  }

  /** The time since the JWT was last read. */
  get ageMs() {
    return Math.abs(Date.now() - this.#refreshedAt);
  }

  /** The error to report while `userId` is "". */
  get error() {
    const prefix = `${this.jwt}`.slice(0, 9);
    return prefix
      ? { status: 401, code: "invalid_token", detail: `The token "${prefix}…" is not a JWT.` }
      : { status: 401, code: "unauthenticated", detail: "Nobody is signed in." };
  }

  /**
   * Records that the user may have changed, so the next call of `token` must confirm them.
   * @param {boolean} [isImmediate] Whether to set `isStale` now, and not only after a timeout.
   */
  invalidate(isImmediate) {
    this.#confirmingCall = this.#lastStartedCall + 1;
    if (isImmediate) this.#setStale(true);
  }

  /**
   * Reads the JWT again. The result is ignored if a later call has already returned.
   * @param {boolean} isReported Whether the page has reported that the user may have just changed.
   */
  async refresh(isReported) {
    const callNumber = ++this.#lastStartedCall;
    if (this.#confirmingCall) {
      this.#staleTimer ||= setTimeout(() => this.#setStale(true), CONFIRMATION_TIMEOUT_MS);
    }
    const jwt = (await this.#getToken()) ?? "";
    if (callNumber < this.#lastAppliedCall) return;
    const { userId: previousUserId, jwt: previousJwt, claims } = this;
    this.#lastAppliedCall = callNumber;
    this.#refreshedAt = Date.now();
    this.jwt = jwt;
    this.userId = parseUserId(jwt);
    if (
      previousUserId === undefined ||
      parseUserId(jwt, claims) !== parseUserId(previousJwt, claims)
    ) {
      this.#onUserChange(previousUserId, isReported);
    }
    clearTimeout(this.#staleTimer);
    this.#staleTimer = 0;
    if (callNumber < this.#confirmingCall) return;
    this.#confirmingCall = 0;
    this.#setStale(false);
  }

  /**
   * Calls `refresh` in the background, at most once a second.
   * @param {boolean} isReported @param {() => unknown} [onRefreshed]
   */
  scheduleRefresh(isReported, onRefreshed) {
    this.#timer ||= setTimeout(
      () => {
        this.#timer = 0;
        this.refresh(isReported).then(onRefreshed, () => {});
      },
      Math.max(1000 - this.ageMs, 0),
    );
  }

  /** @param {boolean} isStale */
  #setStale(isStale) {
    if (isStale === this.isStale) return;
    this.isStale = isStale;
    this.#onStaleChange(isStale);
  }
}

/**
 * Returns the claims of `jwt`, and throws if it is malformed. It decodes base64url itself, because
 * some runtimes have no `atob`.
 * @param {string} jwt @returns {Record<string, unknown>}
 */
export function parseClaims(jwt) {
  const bits = jwt
    .split(".")[1]
    .replace(/./g, (digit) => BASE64URL_ALPHABET.indexOf(digit).toString(2).padStart(6, "0"));
  const bytes = (bits.match(/.{8}/g) ?? []).map((byte) => parseInt(byte, 2));
  return JSON.parse(String.fromCharCode(...bytes));
}

/**
 * Returns a string that identifies the user of `jwt`, or "" if `jwt` is malformed.
 * @param {string} jwt
 * @param {string[]} identityClaims Claim paths, such as `org.id`.
 */
export function parseUserId(jwt, identityClaims = []) {
  try {
    const claims = parseClaims(jwt);
    return JSON.stringify([
      claims.domain_id ?? "default",
      claims.sub,
      ...identityClaims.map((path) => readClaim(claims, `${path}.`)),
    ]);
  } catch {
    return "";
  }
}

/**
 * Returns the id at `path`, as the server reads it: a claim name may contain dots, so the longest
 * matching name is used, and the id in a map is its key.
 * @param {any} value
 * @param {string} path Claim names, each followed by a dot.
 * @returns {string}
 */
function readClaim(value, path) {
  const names = Object.keys(value);
  const name = names.sort().findLast((name) => path.startsWith(`${name}.`));
  return name
    ? readClaim(value[name], path.slice(name.length + 1))
    : `${value.constructor === Object ? names : value}`;
}
