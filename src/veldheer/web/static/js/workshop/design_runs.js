/** What teaching and finding puzzles share: both keep their work with a saved design. */

import { ApiError, api } from "../api.js";
import { save } from "./drafts/saving.js";
import { isBusy } from "./server.js";
import { state } from "./store.js";

/**
 * The id of the draft's design. One that has none, or none any more, is saved first.
 * @param {AbortSignal} signal
 */
export async function savedDesign(signal) {
  const { design } = state.kept;
  const found =
    design &&
    (await api("GET", `/api/designs/${design.id}`).catch((error) => {
      if (!(error instanceof ApiError && error.status === 404)) throw error;
    }));
  if (!found?.is_mine && !signal.aborted) await save();
  return state.kept.design?.id;
}

/**
 * Keeps what the server has for the draft's rules up with each edit. Call the result after each
 * edit, or with `true` to ask also if the draft is as it was.
 * @template Answer
 * @param {string} path
 * @param {Answer} nothing
 * @param {(answer: Answer) => void} show
 */
export function followAnswer(path, nothing, show) {
  let asked = { opened: 0, question: "" };
  return async (isOutdated = false) => {
    const { opened, checked, kept, designs } = state;
    if (isOutdated || opened !== asked.opened) {
      if (opened !== asked.opened) show(nothing);
      asked = { opened, question: "" };
    }
    // A draft with a fault has no rules to ask about, so what was last known stays.
    const isFaulty = !checked.text || checked.findings.some(({ severity }) => severity === "error");
    if (isFaulty || (isBusy() && !isOutdated)) return;
    const body = { text: checked.text, design: kept.design?.id ?? null };
    const question = JSON.stringify(body);
    if (question === asked.question) return;
    asked = { opened, question };
    const own = asked;
    // Only a saved game has any such work, so most drafts need not ask.
    const hasNoDesigns = !kept.design && designs !== null && !Object.keys(designs).length;
    // A server that is out of reach is reported under the board.
    const answer = hasNoDesigns ? nothing : await api("POST", path, body).catch(() => null);
    if (own === asked && answer) show(answer);
  };
}
