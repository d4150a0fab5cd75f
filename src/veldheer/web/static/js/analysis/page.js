/** Small helpers that all parts of the analysis page share. */

import { byId, messageOf } from "../page.js";

/** @param {unknown} error */
export function showProblem(error) {
  byId("problem").textContent = messageOf(error);
}

/** On a small screen, the buttons that open a game lie below the board and its moves. */
export function showBoard() {
  scrollTo(0, 0);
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
  byId(id).addEventListener("click", (event) => {
    if (byId(id).ariaDisabled === "true") event.preventDefault();
    else attempt(action);
  });
}

/**
 * Unlike `disabled`, this lets the control keep the keyboard's focus.
 * @param {string} id
 * @param {boolean} isUsable
 */
export function setUsable(id, isUsable) {
  byId(id).ariaDisabled = String(!isUsable);
}
