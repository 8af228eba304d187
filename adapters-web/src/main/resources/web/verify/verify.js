// Renders the receipt in the URL fragment as a certificate, or shows why verification failed.
// Imports nothing from outside /verify, because a proxy may forward only that path.
import { describeCertificate } from "./certificate.js";
import { formatMessage, locale } from "./messages.js";
import { createQrCode } from "./qr-code.js";
import { VerificationError, verifyReceipt } from "./receipt.js";
import { fetchStatus } from "./status.js";

/** @import { Fields } from "./certificate.js" */
/** @import { MessageName } from "./messages.js" */

const MAX_LARGE_HEADLINE_LENGTH = 60;

/** @param {string} selector */
const getElement = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {string} tag @param {string} textContent */
const createElement = (tag, textContent) =>
  Object.assign(document.createElement(tag), { textContent });

async function renderPage() {
  const fragment = location.hash;
  getElement("#certificate").hidden = true;
  if (fragment.length < 2) return showReceiptForm("formTitle");
  const result = await loadCertificate(fragment.slice(1)).catch(
    (/** @type {Error} */ error) => error,
  );
  if (fragment !== location.hash) return;
  if (!(result instanceof Error)) return showCertificate(result);
  if (result instanceof VerificationError) return showReceiptForm(result.verdict, result.reason);
  console.error(result);
  showReceiptForm("verdictUnchecked", "reasonUnavailable");
}

/**
 * Waits for the status, so that a revoked receipt never appears as a valid certificate meanwhile.
 * @param {string} fragment
 */
async function loadCertificate(fragment) {
  const { receipt, claims } = await verifyReceipt(fragment);
  // `iss` is preferred, because this page may have been opened at an internal address.
  const link = new URL(`verify#${receipt}`, claims.iss ? `${claims.iss}/` : location.href);
  const [status, qrCode] = await Promise.all([fetchStatus(claims), createQrCode(link.href)]);
  return { ...describeCertificate(claims, status, Date.now()), title: claims.title, link, qrCode };
}

/** @param {Awaited<ReturnType<typeof loadCertificate>>} certificate */
function showCertificate(certificate) {
  document.title = `${certificate.title} · ${certificate.heading}`;
  getElement("#certificate").className = certificate.appearance;
  getElement("#heading").textContent = certificate.heading;
  showHeadline("#person", certificate.person);
  showHeadline("#title", certificate.title);
  getElement("#qualifications").replaceChildren(
    ...certificate.qualifications.map((text) => createElement("p", text)),
  );
  showFields("#facts", certificate.facts);
  showFields("#details", certificate.details);
  getElement("#status").textContent = certificate.status;
  getElement("#signature").textContent = formatMessage("signature", { host: location.host });
  getElement("#link-host").textContent = certificate.link.host;
  getElement("#qr-code").replaceChildren(certificate.qrCode);
  getElement("#paste").hidden = true;
  getElement("#certificate").hidden = false;
}

/**
 * Shows a long `text` in a smaller font, so that the certificate fits on one sheet.
 * @param {string} selector @param {string} text
 */
function showHeadline(selector, text) {
  getElement(selector).textContent = text;
  getElement(selector).classList.toggle("long", text.length > MAX_LARGE_HEADLINE_LENGTH);
}

/** @param {string} selector @param {Fields} fields */
function showFields(selector, fields) {
  getElement(selector).replaceChildren(
    ...Object.entries(fields).flatMap(([name, value]) => {
      const label = formatMessage(/** @type {MessageName} */ (name));
      return value ? [createElement("dt", label), createElement("dd", value)] : [];
    }),
  );
}

/** @param {MessageName} verdict @param {MessageName} [reason] */
function showReceiptForm(verdict, reason) {
  document.title = getElement("#verdict").textContent = formatMessage(verdict);
  const appearance = verdict === "verdictInvalid" ? "invalid" : "qualified";
  getElement("#paste").className = reason ? appearance : "";
  getElement("#paste").hidden = false;
  getElement("#why").textContent = reason ? formatMessage(reason) : "";
}

document.documentElement.lang = locale;
for (const element of document.querySelectorAll("[data-message]")) {
  const name = /** @type {MessageName} */ (element.getAttribute("data-message"));
  element.textContent = formatMessage(name);
}
getElement("#paste").addEventListener("submit", (event) => {
  event.preventDefault();
  const { value } = /** @type {HTMLTextAreaElement} */ (getElement("#receipt"));
  history.pushState(null, "", `#${value.slice(value.indexOf("#") + 1)}`);
  renderPage();
});
getElement("#print").addEventListener("click", () => print());
addEventListener("hashchange", renderPage);
await renderPage();
