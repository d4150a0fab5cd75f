/** Small helpers that all parts of the analysis page share. */

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new TypeError(`the page lacks #${id}`);
  return found;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 */
export function make(tag, className = "", text = "") {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.textContent = text;
  return made;
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export function showProblem(error) {
  part("problem").textContent = messageOf(error);
}

/**
 * Runs what the user asked for, and shows why if it fails.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  showProblem("");
  try {
    await action();
  } catch (error) {
    showProblem(error);
  }
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  part(id).addEventListener("click", (event) => {
    if (part(id).ariaDisabled === "true") event.preventDefault();
    else attempt(action);
  });
}

/**
 * Unlike `disabled`, this lets the control keep the keyboard's focus.
 * @param {string} id
 * @param {boolean} isUsable
 */
export function setUsable(id, isUsable) {
  part(id).ariaDisabled = String(!isUsable);
}
