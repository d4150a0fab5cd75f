/** Starting points: a game, an empty board, a file, a saved design or an earlier draft. */

import { api } from "../api.js";
import { t } from "../i18n.js";
import { byId } from "../page.js";
import { icon } from "./controls.js";
import { attempt, translated } from "./page.js";
import { changeKind } from "./shaping.js";
import { begin, discard, keptDraft, keptDrafts, resume } from "./shelf.js";
import { state, vocabulary } from "./store.js";
import { h, render } from "./view.js";

/** @import {Design, Draft} from "./types" */

const BIN = "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5";
const dialog = byId("open-dialog", HTMLDialogElement);

/**
 * The server decodes the bytes, and needs only one too many to refuse a large file.
 * @param {string} name
 * @param {Blob} file
 * @returns {Promise<Draft>}
 */
async function readDraft(name, file) {
  const bytes = new Uint8Array(await file.slice(0, vocabulary.limits.bytes + 1).arrayBuffer());
  const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return api("POST", "/api/workshop/read", { name, data });
}

/** @param {string} game an id or a key */
async function openGame(game) {
  const response = await fetch(`/api/rules/${encodeURIComponent(game)}/definition.toml`).catch(
    () => {
      throw new Error(t("The server cannot be reached."));
    },
  );
  if (!response.ok) throw new Error((await response.json()).detail);
  begin(await readDraft(`${game}.toml`, await response.blob()));
}

/** Somebody else's design opens as a copy. @param {string} id */
async function openDesign(id) {
  /** @type {Design} */
  const { text, revision, is_mine } = await api("GET", `/api/designs/${encodeURIComponent(id)}`);
  const underWay = keptDrafts().find(
    ({ design }) => design?.id === id && design.revision === revision,
  );
  if (underWay) return resume(underWay);
  begin(await readDraft(`${id}.toml`, new Blob([text])), is_mine ? { id, revision, text } : null);
}

/** @param {string} kind */
function openBlank(kind) {
  const blank = structuredClone(vocabulary.blank);
  if (kind === "lines") changeKind(blank, "lines", "squares");
  begin(blank);
}

/** @param {() => unknown} action */
const inDialog = (action) => attempt(action, "open-problem");
/** @param {() => unknown} open */
const openAndClose = (open) =>
  inDialog(async () => {
    await open();
    dialog.close();
  });

/**
 * @param {string} name
 * @param {string} detail
 * @param {() => unknown} open
 * @param {(() => unknown) | null} remove
 */
function entry(name, detail, open, remove) {
  const label = t("Delete “{name}”", { name });
  const onclick = () =>
    confirm(t("Delete “{name}” for good?", { name })) &&
    inDialog(async () => {
      await remove?.();
      await listOwn();
    });
  return h(
    "li",
    {},
    h(
      "button.button",
      { onclick: () => openAndClose(open) },
      h("span", {}, name),
      h("small.muted", {}, detail),
    ),
    remove && h("button.button.quiet", { "aria-label": label, title: label, onclick }, icon(BIN)),
  );
}

async function listOwn() {
  const when = new Intl.DateTimeFormat(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const drafts = keptDrafts().filter((kept) => kept.isEdited);
  byId("own-drafts").hidden = !drafts.length;
  render(
    byId("draft-list"),
    drafts.map((kept) =>
      entry(
        translated(kept.draft.table.name),
        when.format(kept.updated),
        () => resume(kept),
        kept.id === state.kept.id ? null : () => discard(kept.id),
      ),
    ),
  );
  /** @type {Design[]} */
  const designs = await api("GET", "/api/designs");
  byId("own-designs").hidden = !designs.length;
  render(
    byId("design-list"),
    designs.map(({ id, name, revision }) =>
      entry(
        name,
        t("revision {number}", { number: revision }),
        () => openDesign(id),
        () => api("DELETE", `/api/designs/${id}`),
      ),
    ),
  );
}

function showDialog() {
  dialog.showModal();
  inDialog(listOwn);
}

/** Opens what the address asks for, or else the newest draft. */
export async function openAtStart() {
  const query = new URLSearchParams(location.search);
  const [game, design, id] = ["from", "design", "draft"].map((name) => query.get(name));
  if (design || game) await attempt(() => (design ? openDesign(design) : openGame(game ?? "")));
  if (state.kept.id) return;
  const kept = keptDraft(id ?? "") ?? keptDrafts().find(({ isEdited }) => isEdited);
  if (kept) return resume(kept);
  openBlank("grid");
  if (!design && !game) showDialog();
}

byId("open").addEventListener("click", showDialog);
byId("open-cancel").addEventListener("click", () => dialog.close());
byId("open-browse").addEventListener("click", () => byId("open-file").click());
byId("open-file").addEventListener("change", () => {
  const field = byId("open-file", HTMLInputElement);
  const file = field.files?.[0];
  if (file) openAndClose(async () => begin(await readDraft(file.name, file)));
  field.value = "";
});
for (const button of dialog.querySelectorAll("button")) {
  const { game, blank } = button.dataset;
  if (game) button.addEventListener("click", () => openAndClose(() => openGame(game)));
  if (blank) button.addEventListener("click", () => openAndClose(() => openBlank(blank)));
}
