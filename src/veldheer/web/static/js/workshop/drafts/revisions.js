/** The way back from a draft to the saved design, or to an earlier revision of it. */

import { api } from "../../api.js";
import { t } from "../../i18n.js";
import { attempt, byId, dayAndTime } from "../../page.js";
import { showNotice } from "../page.js";
import { draftOfGame, readDraft } from "../reading.js";
import { knownTexts } from "../server.js";
import { keep, replaceDraft, state } from "../store.js";
import { h, render } from "../view.js";
import { isAsSaved, numbered, renumberHistory } from "./saving.js";
import { designsChanged } from "./shelf.js";
import { keepCopy } from "./sync.js";

/** @import {Design, Draft, Revision} from "../types" */

/** @typedef {{number: number, detail: string, read: () => Promise<Draft>}} Choice */

const dialog = byId("revisions-dialog", HTMLDialogElement);

/**
 * The draft goes on from the newest revision, so a save adds one and replaces none.
 * @param {string} id of the design
 * @param {Choice} chosen
 */
async function goBack(id, { number, read }) {
  /** @type {[Design, Draft]} */
  const [{ revision, text }, earlier] = await Promise.all([
    api("GET", `/api/designs/${id}`),
    read(),
  ]);
  if (!dialog.open) return;
  const hasChanges = state.kept.isEdited && !isAsSaved();
  if (hasChanges) keepCopy({ ...state.kept, unanswered: null });
  const design = { id, revision, text };
  if (earlier.source === text) knownTexts.set(earlier, text);
  replaceDraft(numbered(earlier, revision));
  renumberHistory(design);
  keep({ design, unanswered: null, isEdited: true });
  designsChanged();
  dialog.close();
  showNotice(
    hasChanges
      ? t("You went back to revision {number}. Your changes are kept as a draft, under Open.", {
          number,
        })
      : t("You went back to revision {number}.", { number }),
  );
}

/**
 * @param {NonNullable<import("../types").Kept["design"]>} design as the draft knows it
 * @returns {Promise<Choice[]>} the newest first
 */
async function choicesFor({ id, revision, text }) {
  /** @type {Revision[]} */
  const revisions = await api("GET", `/api/designs/${id}/revisions`);
  const listed = revisions.filter((one) => !(one.is_recovered && one.revision === revision));
  const choices = listed.map(({ revision: number, key, created, is_recovered }) => {
    const date = dayAndTime(Date.parse(created));
    const detail = is_recovered ? t("as you played it on {date}", { date }) : date;
    return { number, detail, read: () => draftOfGame(key) };
  });
  // A draft holds the text that it began from, also where the server has no list of revisions.
  if (!choices.some(({ number }) => number === revision)) {
    const read = () => readDraft(`${id}.toml`, new Blob([text]));
    choices.push({ number: revision, detail: "", read });
  }
  return choices.sort((first, second) => second.number - first.number);
}

/**
 * @param {string} id
 * @param {Choice} choice
 */
const entry = (id, choice) =>
  h(
    "li",
    {},
    h(
      "button.button",
      { onclick: () => attempt(() => goBack(id, choice), "revisions-problem") },
      h("span", {}, t("Revision {number}", { number: choice.number })),
      h("small.muted", {}, choice.detail),
    ),
  );

export async function showRevisions() {
  const { design } = state.kept;
  if (!design) return;
  const choices = await choicesFor(design);
  render(
    byId("revision-list"),
    choices.map((choice) => entry(design.id, choice)),
  );
  byId("revisions-gap").hidden = choices.length === choices[0].number;
  byId("revisions-problem").textContent = "";
  dialog.showModal();
}

byId("revisions-cancel").addEventListener("click", () => dialog.close());
