// Draws the QR code of a link as SVG. The server encodes it.
import { formatMessage } from "./messages.js";

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
const QUIET_ZONE_MODULES = 4;
const TIMEOUT_MS = 10_000;

/**
 * Returns the QR code of `link`, or a sentence that says why there is none.
 * @param {string} link @returns {Promise<SVGElement | string>}
 */
export async function createQrCode(link) {
  try {
    const response = await fetch("verify/qr-codes", {
      method: "POST",
      body: JSON.stringify({ link }),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (response.ok) return drawModules((await response.json()).rows);
    if ([400, 413].includes(response.status)) return formatMessage("qrTooLong");
  } catch {
    // A network failure has the same result as an error response.
  }
  return formatMessage("qrUnavailable");
}

/** @param {string[]} rows Each has a `1` for a dark module and a `0` for a light one. */
function drawModules(rows) {
  const size = rows.length + 2 * QUIET_ZONE_MODULES;
  const rectangles = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(
      ({ index, 0: { length } }) => `M${index} ${y}h${length}v1h-${length}z`,
    ),
  );
  const path = document.createElementNS(SVG_NAMESPACE, "path");
  path.setAttribute("d", rectangles.join(""));
  const svg = document.createElementNS(SVG_NAMESPACE, "svg");
  svg.setAttribute("viewBox", `${-QUIET_ZONE_MODULES} ${-QUIET_ZONE_MODULES} ${size} ${size}`);
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", formatMessage("qrLabel"));
  svg.style.setProperty("--module-count", String(size));
  svg.append(path);
  return svg;
}
