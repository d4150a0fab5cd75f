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
  if (element.matches(".error")) element.classList.toggle("is-verbatim", CELL_FIRST.test(text));
}

/** A cell's name or a move keeps its small letter: E7 is no cell, and Bxc3 is not bxc3. */
const CELL_FIRST = /^["“]?[a-w](x[a-w])?\d/;

/** @param {string} text */
export const capitalised = (text) =>
  CELL_FIRST.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {Color} color */
export const otherColor = (color) => (color === "white" ? "black" : "white");

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {...(Node | string)} children
 */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  if (element instanceof HTMLButtonElement) element.type = "button";
  element.append(...children.filter(Boolean));
  return element;
}

/**
 * @param {string} className
 * @param {(event: MouseEvent) => unknown} onClick
 * @param {...(Node | string)} children
 */
export function makeButton(className, onClick, ...children) {
  const button = make("button", className, ...children);
  button.addEventListener("click", onClick);
  return button;
}

/**
 * @param {unknown} error
 * @param {string} id of the element that says it
 */
export function showProblem(error, id = "problem") {
  setText(byId(id), messageOf(error));
  if (error) byId(id).scrollIntoView({ block: "nearest" });
}

/**
 * Runs what the user asked for, and shows why if it fails.
 * @param {() => unknown} action
 */
export async function attempt(action, id = "problem") {
  showProblem("", id);
  try {
    await action();
  } catch (error) {
    showProblem(error, id);
  }
}

/** @param {number} milliseconds since 1970 */
export const dayAndTime = (milliseconds) =>
  new Date(milliseconds).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
