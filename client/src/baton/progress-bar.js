/** @import { Part } from "./types.js" */
import { createPart } from "./dom.js";

export const BAR_STYLE = `
  [part=bar] {
    position: relative; height: 0.5em; border-radius: 1em; overflow: hidden;
    background: var(--baton-track, #8884); outline: 1px solid transparent;
  }
  [part=fill] { position: absolute; height: 100%; background: var(--baton-color, #2563eb); }
  @media (prefers-reduced-motion: no-preference) { [part=fill]:only-child { transition: width 0.4s; } }
  @media (forced-colors: active) { [part=fill] { background: Highlight; } }
`;

/** A bar that shows a fraction, or the played parts of a recording. */
export class ProgressBar {
  element = createPart("bar", "progressbar");

  /**
   * @param {string} label @param {{text: string, fraction: number}} amount
   * @param {{parts: Part[], durationMs: number}} [timeline]
   */
  render(label, { text, fraction }, timeline) {
    const { element } = this;
    element.setAttribute("aria-label", label);
    element.setAttribute("aria-valuenow", `${Math.floor(fraction * 100)}`);
    element.setAttribute("aria-valuetext", text);
    const { parts = [{ from: 0, to: fraction }], durationMs: total = 1 } = timeline ?? {};
    const fills = /** @type {HTMLCollectionOf<HTMLElement>} */ (element.children);
    while (fills.length > parts.length) fills[parts.length].remove();
    parts.forEach(({ from, to }, index) => {
      const { style } = fills[index] ?? element.appendChild(createPart("fill"));
      style.insetInlineStart = `${(100 * from) / total}%`;
      style.width = `${(100 * (to - from)) / total}%`;
    });
  }
}
