/** Keeps the pictures and the findings up with the draft, one request of each kind at a time. */

import { api } from "../api.js";
import { t } from "../i18n.js";
import { capitalised, messageOf } from "../page.js";
import { draft, redraw, state } from "./store.js";

/** @import {Checked, Draft} from "./types" */

const CHECK_PAUSE_MILLISECONDS = 200;
const RETRY_MILLISECONDS = 3000;
/** Asking the same again would not help. */
const REFUSED = 422;

/** @type {WeakMap<Draft, Promise<Checked>>} */
const checks = new WeakMap();
/** The file of each draft that the server has answered for. @type {WeakMap<Draft, string>} */
export const knownTexts = new WeakMap();
const followers = { sketch: { asked: "", isBusy: false }, check: { asked: "", isBusy: false } };

/** @type {number | undefined} */
let retry;

export const isBusy = () => followers.sketch.isBusy || followers.check.isBusy;

/** The answer for the draft as it is now. */
export function checked() {
  const asked = draft();
  const answer = checks.get(asked) ?? api("POST", "/api/workshop/check", asked);
  checks.set(asked, answer);
  answer.then(
    ({ text }) => knownTexts.set(asked, text),
    () => checks.delete(asked),
  );
  return /** @type {Promise<Checked>} */ (answer);
}

/** The definition, if it can be played. */
export async function currentText() {
  const { text, findings } = await checked();
  const error = findings.find((finding) => finding.severity === "error");
  if (error) throw new Error(t("Put this right first: {cause}", { cause: error.message }));
  return text;
}

/**
 * @param {{asked: string, isBusy: boolean}} follower
 * @param {() => unknown} question all that the answer depends on
 * @param {() => Promise<void>} ask
 * @param {number} pause
 */
async function follow(follower, question, ask, pause) {
  const isBehind = () => JSON.stringify(question()) !== follower.asked;
  if (follower.isBusy || !isBehind()) return;
  follower.isBusy = true;
  do {
    await new Promise((resolve) => setTimeout(resolve, pause));
    follower.asked = JSON.stringify(question());
    await ask().catch((error) => {
      const message = capitalised(messageOf(error));
      state.checked.findings = [{ severity: "error", message, cells: [], path: [], remedy: null }];
      if (error.status !== REFUSED && !retry) retry = setTimeout(askAgain, RETRY_MILLISECONDS);
    });
    follower.isBusy = isBehind();
    redraw();
  } while (follower.isBusy);
}

/** @param {() => unknown} focus the piece or figure whose moves are shown */
export function catchUp(focus) {
  const pictured = () => {
    const { table, board } = draft();
    return [
      table,
      board.kind,
      board.lattice,
      [...new Set(Object.values(board.cells))].sort(),
      focus(),
    ];
  };
  const sketch = async () => {
    const question = { draft: { ...draft(), source: "" }, focus: focus() };
    state.sketch = await api("POST", "/api/workshop/sketch", question);
  };
  const check = async () => {
    state.checked = { ...(await checked()) };
  };
  follow(followers.sketch, pictured, sketch, 0);
  follow(
    followers.check,
    () => [state.opened, state.kept.updated],
    check,
    CHECK_PAUSE_MILLISECONDS,
  );
}

function askAgain() {
  retry = undefined;
  followers.sketch.asked = followers.check.asked = "";
  redraw();
}
