/** Saves the draft as a design, and says how the two stand. */

import { ApiError, api } from "../../api.js";
import { t } from "../../i18n.js";
import { byId, setText } from "../../page.js";
import { currentText, knownTexts } from "../server.js";
import { draft, keep, redraw, state } from "../store.js";
import { cached, isFleeting, isOnServer } from "./cache.js";
import { designsChanged } from "./shelf.js";
import { failures, randomId } from "./sync.js";

/** @import {Design, Draft, SaveRequest} from "../types" */

const [SOMEBODY_ELSES, GONE, SAVED_ELSEWHERE] = [403, 404, 409];
let isSaving = false;

/** The server said no, so nothing was saved. @param {unknown} error */
const refusalOf = (error) =>
  error instanceof ApiError && error.status >= 400 && error.status < 500 ? error : null;

/**
 * The server numbers the revisions, and undo must not bring an old number back.
 * @param {Draft} one
 * @param {number} revision
 * @returns {Draft}
 */
export const numbered = (one, revision) =>
  (one.table.revision ?? 1) === revision ? one : { ...one, table: { ...one.table, revision } };

/** @param {NonNullable<import("../types").Kept["design"]>} design */
export function renumberHistory({ revision }) {
  state.past = state.past.map((one) => numbered(one, revision));
  state.future = state.future.map((one) => numbered(one, revision));
}

/**
 * The request stays with the draft until it is answered, so that it can be sent again as it was.
 * @param {SaveRequest} request
 */
async function ask(request) {
  const { opened } = state;
  const { text, design, key } = request;
  keep({ unanswered: request, isEdited: true });
  /** @type {Design} */
  const saved = await (design
    ? api("PUT", `/api/designs/${design.id}`, { text, revision: design.revision })
    : api("POST", "/api/designs", { text, idempotency_key: key })
  ).catch((error) => {
    if (refusalOf(error) && opened === state.opened) keep({ unanswered: null });
    throw error;
  });
  if (opened !== state.opened) return;
  const link = { id: saved.id, revision: saved.revision, text: saved.text };
  const same = { ...numbered(draft(), saved.revision), source: saved.text };
  if (knownTexts.get(draft()) === text) knownTexts.set(same, saved.text);
  renumberHistory(link);
  keep({ draft: same, design: link, unanswered: null });
}

async function saveNow() {
  const { opened, kept } = state;
  if (kept.unanswered) {
    await ask(kept.unanswered).catch((error) => {
      if (!refusalOf(error)) throw error;
    });
  }
  const text = await currentText();
  if (opened !== state.opened) return;
  const { design } = state.kept;
  const request = { text, design: design && { id: design.id, revision: design.revision } };
  try {
    await ask({ ...request, key: randomId() });
  } catch (error) {
    const refusal = refusalOf(error);
    if (!design || !refusal || opened !== state.opened) throw error;
    const mayAsk = [SOMEBODY_ELSES, SAVED_ELSEWHERE].includes(refusal.status);
    const question = `${refusal.message}\n\n${t("Save this draft as a new design?")}`;
    if (refusal.status !== GONE && !(mayAsk && confirm(question))) throw error;
    await ask({ text, design: null, key: randomId() });
  }
}

export async function save() {
  isSaving = true;
  try {
    await saveNow();
  } finally {
    isSaving = false;
    designsChanged();
    redraw();
  }
}

/** Whether the draft is known to be the design as it was saved. */
export const isAsSaved = () =>
  state.kept.design !== null && knownTexts.get(draft()) === state.kept.design.text;

function designStatus() {
  const { design, unanswered } = state.kept;
  if (unanswered) return isSaving ? t("Saving…") : t("Perhaps not saved; save again");
  if (!design) return t("Draft");
  const number = design.revision;
  const newest = state.designs ? state.designs[design.id] : number;
  if (newest === undefined) return t("No longer among your saved games");
  if (newest > number) return t("Revision {number} was saved elsewhere", { number: newest });
  if (isAsSaved()) return t("Saved as revision {number}", { number });
  const isChanged = knownTexts.has(draft()) || state.past.length + state.future.length > 0;
  return isChanged ? t("Changed since revision {number}", { number }) : t("Draft");
}

function draftStatus() {
  const { id, isEdited } = state.kept;
  if (!isEdited) return "";
  if (isOnServer(state.kept)) return t("Kept on the server");
  if (!cached(id) || isFleeting(id)) return t("Not kept");
  return failures.has(id) ? t("Only in this browser") : t("Kept in this browser…");
}

function draftProblem() {
  const failure = failures.get(state.kept.id);
  if (!failure || isOnServer(state.kept)) return "";
  if (isFleeting(state.kept.id))
    return t("The browser cannot keep this draft. Save or export it before you leave.");
  // That the server is out of reach is said under the board.
  if (!failure.status) return "";
  return t("The server does not keep this draft: {cause}", { cause: failure.message });
}

export function showSaving() {
  setText(byId("saved"), designStatus());
  setText(byId("kept"), draftStatus());
  setText(byId("keep-problem"), draftProblem());
}
