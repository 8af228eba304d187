import { BAR_STYLE } from "./progress-bar.js";

/** The style sheet of `<baton-tasks>`. Its colours suit both a light and a dark page. */
export const TASKS_STYLE = `
  :host { display: block; position: relative; overflow-wrap: anywhere; }
  :host([hidden]), [hidden] { display: none !important; }
  .unconfirmed { visibility: hidden; }
  .announcement { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
  [part=header], [part=heading], [part=summary] {
    display: flex; justify-content: space-between; align-items: baseline; gap: 0 0.75em;
  }
  [part=summary] { flex-wrap: wrap; }
  [part=balance] { flex: none; max-width: 60%; font-weight: 600; text-align: end; }
  [part=list] {
    display: grid; gap: 0.75em; margin: 0.5em 0 0; padding: 0; list-style: none;
    grid-template-columns: repeat(auto-fill, minmax(min(var(--baton-card-width, 17em), 100%), 1fr));
  }
  [part~=task] {
    display: flex; flex-direction: column; gap: 0.35em; padding: 0.85em;
    border: 1px solid var(--baton-border, #8886); border-radius: var(--baton-radius, 0.6em);
    background: var(--baton-card-background, transparent);
  }
  [part~=done] { border-color: var(--baton-color, #2563eb); }
  [part~=done] [part=task-status]::before { content: "✓ " / ""; }
  [part~=locked], [part~=upcoming], [part~=error] { border-style: dashed; }
  [part=title] { font-weight: 600; line-height: 1.3; }
  [part=points] { flex: none; max-width: 45%; font-weight: 600; text-align: end; }
  [part=points], [part=summary], [part=actions], [part=failure] { font-size: 0.875em; }
  [part=period], [part=note] { font-size: 0.8125em; opacity: 0.8; white-space: pre-line; }
  [part=period] { margin-top: -0.3em; }
  [part=amount] { font-variant-numeric: tabular-nums; }
  [part=failure] { font-weight: 600; }
  [part=actions] { display: flex; flex-wrap: wrap; gap: 0.5em; margin-top: auto; }
  a, button {
    display: grid; place-items: center; flex: auto; box-sizing: border-box;
    min-height: 2.75em; margin-top: 0.25em; padding: 0.25em 0.75em;
    border: 1px solid #888; border-radius: calc(0.7 * var(--baton-radius, 0.6em));
    color: inherit; font: inherit; text-align: center; text-decoration: none; cursor: pointer;
  }
  a:hover { border-color: var(--baton-color, #2563eb); }
  button {
    border-color: transparent; background: var(--baton-color, #2563eb);
    color: var(--baton-on-color, #fff); font-weight: 600;
  }
  button[aria-disabled=true] { opacity: 0.6; cursor: progress; }
  ${BAR_STYLE}
`;
