/** @param {string} id */
export const getElementById = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Returns a deep clone of the first child of the template `id`. @param {string} id */
export function cloneTemplate(id) {
  const { content } = /** @type {HTMLTemplateElement} */ (getElementById(id));
  return /** @type {HTMLElement} */ (content.children[0].cloneNode(true));
}

/** Sets the text of each named slot. @param {Element} root @param {Record<string, string>} texts */
export function fillSlots(root, texts) {
  for (const [slot, text] of Object.entries(texts)) {
    root.querySelector(`[data-slot=${slot}]`)?.replaceChildren(text);
  }
}
