// Finds the parts of the page, and what the export wrote into it.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no #${id}`);
}

/**
 * One of the body's `data-` attributes.
 * @param {string} name
 */
export function given(name) {
  return document.body.dataset[name] ?? "";
}

/**
 * @param {string} tag
 * @param {string} text
 */
export function withText(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/** @param {unknown} error */
export function reason(error) {
  return error instanceof Error ? error.message : String(error);
}
