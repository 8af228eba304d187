/**
 * The English messages. An object has one template for each plural category of `count`.
 * @satisfies {Record<string, string | {one: string, other: string}>}
 */
export const ENGLISH = {
  formTitle: "Check a receipt",
  formLabel: "A receipt, or its link",
  formSubmit: "Check",
  formPrivacy:
    "Its signature is checked in your browser. A genuine receipt is then sent to this site, which issued it, for its status and its QR code.",

  verdictInvalid: "This receipt is not genuine",
  verdictIncomplete: "This link is incomplete",
  verdictUnchecked: "This receipt could not be checked",
  reasonIncomplete: "Part of it was lost in copying. Ask for the whole link, and open it again.",
  reasonNoReceipt: "No receipt was found in it. Copy the whole link, from its start to its end.",
  reasonOtherToken: "This is a token of another kind, and no receipt.",
  reasonUnknownKey: "It was not signed with a key of {host}.",
  reasonAltered: "Its signature does not match: it was changed after it was issued.",
  reasonInsecure: "Browsers check signatures only on pages served by HTTPS.",
  reasonUnavailable: "The public keys cannot be fetched. Try again shortly.",

  headingEarned: "Certificate of completion",
  headingWaived: "Record of a waiver",
  headingImported: "Imported record",
  headingPartlyWaived: "Record of completion · includes waived tasks",
  headingPartlyImported: "Record of completion · includes imported tasks",
  headingPartlyBoth: "Record of completion · includes waived and imported tasks",
  headingRevoked: "Revoked · not valid",
  headingExpired: "Expired · not valid",
  headingUnknown: "No record · not confirmed",

  statusValid: "Valid when checked on {date}.",
  statusRevoked: "Revoked: the issuer has withdrawn this completion.",
  statusExpired: "Expired: this completion is no longer valid.",
  statusUnknown: "Unknown: the issuer no longer has a record of this completion.",
  statusUnavailable: "Status not checked: the issuer could not be asked. It may have been revoked.",
  statusUnsupported: "Status not checked: this receipt has no id, so its status cannot be asked.",

  waived: "Waived: granted by decision, not earned.",
  imported: "Imported: not measured here, but reported by another system, “{source}”.",
  partlyWaived: {
    one: "{count} task in it was waived: granted by decision, not earned.",
    other: "{count} tasks in it were waived: granted by decision, not earned.",
  },
  partlyImported: {
    one: "{count} task in it was imported from another system, not measured here.",
    other: "{count} tasks in it were imported from another system, not measured here.",
  },

  earnedOn: "Earned on",
  completedOn: "Completed on",
  waivedOn: "Waived as of",
  timeMeasured: "Time measured",
  timeImported: "Time imported",
  validUntil: "Valid until",
  expiryDate: "Expiry date",
  issuedBy: "Issued by",
  inZone: "{date} ({zone})",
  underOneMinute: "Less than 1 minute",
  notMeasured: "{duration}, not measured here",
  noExpiry: "No expiry date",
  issuerForDomain: "{issuer}, for {domain}",

  signature: "Genuine signature: signed by {host}, and unchanged since.",
  paperWarning:
    "Paper proves nothing. For the current status, open this page's link, and check that its host is",
  qrLabel: "QR code of this page's link",
  qrTooLong: "This link is too long for a QR code.",
  qrUnavailable: "The QR code could not be loaded. Reload this page before you print it.",
  print: "Print",

  details: "Technical details",
  user: "User",
  domain: "Domain",
  task: "Task",
  period: "Period",
  periodFrom: "From {date}",
  attempt: "Attempt",
  effectiveAt: "Effective at",
  recordedAt: "Recorded at",
  exactTime: "Exact time measured",
  checks: "Presence checks",
  checksAnswered: "{answered} of {asked} answered in time",
  noChecks: "None asked",
  rules: "Rules",
  omittedSetting: {
    one: "{name} ({count} value omitted)",
    other: "{name} ({count} values omitted)",
  },
  receiptId: "Receipt id",
  signedAt: "Signed at",
};
