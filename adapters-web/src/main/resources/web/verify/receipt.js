// Finds a receipt in a link, and verifies it against the JWKS of the server that serves this page.

/** @import { MessageName } from "./messages.js" */

/**
 * @typedef {{sub: string, domain_id: string, task_key: string, title: string,
 *   period_start: string, completed_at: number, time_ms: number, waived: boolean,
 *   evaluator: string, settings: Record<string, unknown>, checks_asked: number,
 *   checks_answered: number, earned_at?: number, waived_count?: number, jti?: string,
 *   iat?: number, iss?: string, name?: string, earned_on?: string, zone?: string,
 *   valid_until?: number, attempt?: number, imported?: boolean, source?: string,
 *   imported_ms?: number, imported_count?: number,
 *   omitted_settings?: Record<string, number>}} ReceiptClaims
 *   Receipts from before version 0.3.0 have none of the optional claims.
 */

const ES256 = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
/** The length of an ES256 signature in base64url. */
const SIGNATURE_LENGTH = 86;
/** Up to three segments, the first of which begins like a JSON object in base64url. */
const JWT_PATTERN = /(eyJ[\w-]*)(?:\.([\w-]*))?(?:\.([\w-]*))?/;

/** Verification has failed. Only `verdictInvalid` says that the receipt is not genuine. */
export class VerificationError extends Error {
  /** @param {MessageName} verdict @param {MessageName} reason */
  constructor(verdict, reason) {
    super(`${verdict}: ${reason}`);
    this.verdict = verdict;
    this.reason = reason;
  }
}

/**
 * Verifies the receipt in `fragment`, and returns it without the surrounding text.
 * @param {string} fragment @returns {Promise<{receipt: string, claims: ReceiptClaims}>}
 */
export async function verifyReceipt(fragment) {
  const { header, claims, signingInput, signature } = parseReceipt(fragment);
  if (!crypto.subtle) throw new VerificationError("verdictUnchecked", "reasonInsecure");
  const jwk = (await fetchPublicKeys()).find(({ kid }) => kid === header.kid);
  if (!jwk) throw new VerificationError("verdictInvalid", "reasonUnknownKey");
  const key = await crypto.subtle.importKey("jwk", jwk, ES256, false, ["verify"]);
  const signatureBytes = decodeBase64Url(signature);
  const signedBytes = new TextEncoder().encode(signingInput);
  if (!signatureBytes || !(await crypto.subtle.verify(ES256, key, signatureBytes, signedBytes))) {
    throw new VerificationError("verdictInvalid", "reasonAltered");
  }
  return { receipt: `${signingInput}.${signature}`, claims };
}

/** @returns {Promise<(JsonWebKey & {kid: string})[]>} */
async function fetchPublicKeys() {
  const response = await fetch(".well-known/jwks.json").catch(() => undefined);
  if (!response?.ok) throw new VerificationError("verdictUnchecked", "reasonUnavailable");
  return (await response.json()).keys;
}

/**
 * Mail and chat programs wrap a link, and include the punctuation or words that follow it. A
 * signature has a fixed length, so both a longer and a shorter one can be recognized.
 * @param {string} fragment
 */
function parseReceipt(fragment) {
  const text = fragment.replace(/%(09|0A|0D|20)|\s/gi, "");
  const [, headerText, claimsText = "", tail = ""] = text.match(JWT_PATTERN) ?? [];
  if (!headerText) throw new VerificationError("verdictIncomplete", "reasonNoReceipt");
  const [header, claims] = [headerText, claimsText].map(decodeJson);
  if (header?.alg && (header.typ !== "baton-receipt+jwt" || header.alg !== "ES256")) {
    throw new VerificationError("verdictInvalid", "reasonOtherToken");
  }
  if (!header?.alg || !claims || tail.length < SIGNATURE_LENGTH) {
    throw new VerificationError("verdictIncomplete", "reasonIncomplete");
  }
  const signature = tail.slice(0, SIGNATURE_LENGTH);
  return { header, claims, signingInput: `${headerText}.${claimsText}`, signature };
}

/** Returns undefined if `segment` is not JSON in base64url. @param {string} segment */
function decodeJson(segment) {
  try {
    return JSON.parse(new TextDecoder().decode(decodeBase64Url(segment)));
  } catch {
    return undefined;
  }
}

/**
 * Returns undefined unless `text` is canonical base64url, so that every changed character is
 * detected.
 * @param {string} text
 */
function decodeBase64Url(text) {
  const base64 = text.replaceAll("-", "+").replaceAll("_", "/");
  const binary = atob(base64);
  if (btoa(binary).replace(/=+$/, "") !== base64) return undefined;
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}
