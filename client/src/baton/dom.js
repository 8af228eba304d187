/**
 * Attaches an open shadow root. A constructed style sheet needs no exception in the site's
 * Content-Security-Policy.
 * @param {HTMLElement} host @param {string} css
 */
export function attachStyledShadow(host, css) {
  const style = new CSSStyleSheet();
  style.replaceSync(css);
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [style];
  return root;
}

/** @param {string} name @param {string} [role] */
export function createPart(name, role, tag = "span") {
  const element = document.createElement(tag);
  element.part.add(name);
  if (role) element.setAttribute("role", role);
  return element;
}

/**
 * Skips an unchanged `text`, because a screen reader announces every write to a live region.
 * @param {Element} element @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Sets `text`, and hides `element` if it is empty. @param {HTMLElement} element @param {string} text */
export function setOptionalText(element, text) {
  element.hidden = !text;
  setText(element, text);
}

/** @param {Element} element @param {import("./element-types.js").DisplayState} displayState */
export function setStateAttributes(element, [state, reason]) {
  element.setAttribute("state", state);
  if (reason) element.setAttribute("reason", reason);
  else element.removeAttribute("reason");
}

/** Returns the focused element, also inside open shadow roots. */
export function getFocusedElement() {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}
