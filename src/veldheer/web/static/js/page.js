// Small helpers that all pages share.

/**
 * The element with this id, which the template promises.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!element || (kind && !(element instanceof kind))) throw new Error(`The page lacks #${id}`);
  return /** @type {T} */ (/** @type {Element} */ (element));
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {HTMLElement}
 */
export function within(parent, selector) {
  const element = parent.querySelector(selector);
  if (!element) throw new Error(`The page lacks ${selector}`);
  return /** @type {HTMLElement} */ (element);
}

/**
 * Leaves equal text alone, so that a screen reader does not say it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {import("./types").Color} color */
export const otherColor = (color) => (color === "white" ? "black" : "white");

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`veldheer.${name}`);
  } catch {
    return null; // The browser may forbid storage.
  }
}

/**
 * @param {string} name
 * @param {string | null} value
 */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`veldheer.${name}`);
    else localStorage.setItem(`veldheer.${name}`, value);
  } catch {
    // Without storage the choice lasts for this page.
  }
}
