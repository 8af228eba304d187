// Derives the text and the appearance of a certificate from a receipt's claims and status.
import {
  formatDate,
  formatDateTime,
  formatExactDuration,
  formatHoursAndMinutes,
  formatUtcInstant,
} from "./format.js";
import { formatMessage } from "./messages.js";

/** @import { MessageName } from "./messages.js" */
/** @import { ReceiptClaims } from "./receipt.js" */
/** @import { Status } from "./status.js" */
/**
 * @typedef {Partial<Record<MessageName, string | false>>} Fields Values by the name of their label.
 *   Only strings are shown.
 */

/** @type {Record<Status, MessageName>} */
const STATUS_MESSAGES = {
  valid: "statusValid",
  revoked: "statusRevoked",
  expired: "statusExpired",
  unknown: "statusUnknown",
  unavailable: "statusUnavailable",
  unsupported: "statusUnsupported",
};

/** @type {Partial<Record<Status, MessageName>>} */
const INVALID_HEADINGS = {
  revoked: "headingRevoked",
  expired: "headingExpired",
  unknown: "headingUnknown",
};

/**
 * @param {ReceiptClaims} claims @param {Status} status
 * @param {number} now The browser's time, which decides expiry only if the server could not.
 */
export function describeCertificate(claims, status, now) {
  const isExpiredOffline = status === "unavailable" && (claims.valid_until ?? Infinity) <= now;
  const invalidHeading = INVALID_HEADINGS[isExpiredOffline ? "expired" : status];
  const qualifications = listQualifications(claims);
  const isUnqualified = status === "valid" && qualifications.length === 0;
  return {
    appearance: invalidHeading ? "invalid" : isUnqualified ? "earned" : "qualified",
    heading: formatMessage(invalidHeading ?? selectHeading(claims)),
    person: claims.name ?? claims.sub,
    qualifications,
    facts: listFacts(claims, invalidHeading === undefined),
    status: formatMessage(STATUS_MESSAGES[status], { date: formatDateTime(now, claims.zone) }),
    details: listDetails(claims),
  };
}

/** @param {ReceiptClaims} claims @returns {MessageName} */
function selectHeading({ waived, imported, waived_count, imported_count }) {
  if (waived) return "headingWaived";
  if (imported) return "headingImported";
  if (waived_count) return imported_count ? "headingPartlyBoth" : "headingPartlyWaived";
  return imported_count ? "headingPartlyImported" : "headingEarned";
}

/** Lists what was not earned on this site. @param {ReceiptClaims} claims */
function listQualifications({ waived, imported, source, waived_count, imported_count }) {
  return [
    waived && formatMessage("waived"),
    imported && formatMessage("imported", { source }),
    waived_count && formatMessage("partlyWaived", { count: waived_count }),
    imported_count && formatMessage("partlyImported", { count: imported_count }),
  ].filter((text) => typeof text === "string");
}

/** @param {ReceiptClaims} claims @param {boolean} mayBeValid @returns {Fields} */
function listFacts(claims, mayBeValid) {
  const { earned_on, earned_at, completed_at, valid_until, time_ms, imported_ms = 0 } = claims;
  const issuer = new URL(claims.iss ?? location.href).host;
  const domain = claims.domain_id;
  return {
    [selectDateLabel(claims)]: earned_on
      ? formatDate(earned_on)
      : formatMessage("inZone", { date: formatDate(earned_at ?? completed_at), zone: "UTC" }),
    timeMeasured: time_ms > 0 && formatHoursAndMinutes(time_ms),
    timeImported:
      imported_ms > 0 &&
      formatMessage("notMeasured", { duration: formatHoursAndMinutes(imported_ms) }),
    [mayBeValid ? "validUntil" : "expiryDate"]:
      valid_until === undefined
        ? mayBeValid && formatMessage("noExpiry")
        : formatDateTime(valid_until, claims.zone),
    issuedBy: domain === "default" ? issuer : formatMessage("issuerForDomain", { issuer, domain }),
  };
}

/** @param {ReceiptClaims} claims @returns {MessageName} */
function selectDateLabel({ waived, imported, waived_count, imported_count, earned_at }) {
  if (waived) return "waivedOn";
  const isEarned = !imported && !waived_count && !imported_count && earned_at !== undefined;
  return isEarned ? "earnedOn" : "completedOn";
}

/** @param {ReceiptClaims} claims @returns {Fields} */
function listDetails(claims) {
  const { checks_asked, checks_answered, period_start, earned_at, iat } = claims;
  const settings = [
    ...Object.entries(claims.settings).map((setting) => setting.flat().join(" ")),
    ...Object.entries(claims.omitted_settings ?? {}).map(([name, count]) =>
      formatMessage("omittedSetting", { name, count }),
    ),
  ];
  return {
    user: claims.sub,
    domain: claims.domain_id,
    task: claims.task_key,
    period: period_start !== "1970-01-01" && formatMessage("periodFrom", { date: period_start }),
    attempt: claims.attempt?.toString(),
    effectiveAt: earned_at !== undefined && formatUtcInstant(earned_at),
    recordedAt: formatUtcInstant(claims.completed_at),
    exactTime: formatExactDuration(claims.time_ms),
    checks: checks_asked
      ? formatMessage("checksAnswered", { answered: checks_answered, asked: checks_asked })
      : formatMessage("noChecks"),
    rules: [claims.evaluator, ...settings].join(", "),
    receiptId: claims.jti,
    signedAt: iat !== undefined && formatUtcInstant(iat * 1000),
  };
}
