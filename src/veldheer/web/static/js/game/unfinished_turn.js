// The server stores whole turns. The steps of one under way are kept in the tab, for a reload.

/** @import { State } from "../types" */

const KEY = "unfinished-turn";

/** @param {State} state */
const momentOf = (state) => `${state.id} ${state.version}`;

/**
 * @param {State} state
 * @param {string[]} steps
 */
export function keepSteps(state, steps) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ moment: momentOf(state), steps }));
  } catch {
    // Storage is switched off; the turn then starts again.
  }
}

/**
 * @param {State} state
 * @returns {string[]}
 */
export function keptSteps(state) {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    return kept.moment === momentOf(state) ? kept.steps : [];
  } catch {
    return [];
  }
}
