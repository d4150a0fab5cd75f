/** Starting points: a game, an empty board, a file, a saved design or an earlier draft. */

import { api } from "../api.js";
import { deleteDesign } from "../designs.js";
import { t } from "../i18n.js";
import { attempt, byId, dayAndTime } from "../page.js";
import { icon } from "./controls.js";
import { numbered } from "./drafts/saving.js";
import { begin, lookAround, resume } from "./drafts/shelf.js";
import { allDrafts, deleteDraft, newestOf, sendSoon } from "./drafts/sync.js";
import { narrowGames } from "./game_search.js";
import { showNotice, translated } from "./page.js";
import { draftOfBundle, draftOfGame, isBundle, readDraft } from "./reading.js";
import { changeKind } from "./shaping.js";
import { state, vocabulary } from "./store.js";
import { importWeights } from "./teaching/panel.js";
import { h, render } from "./view.js";

/** @import {Design, Draft} from "./types" */

const BIN = "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5";
const dialog = byId("open-dialog", HTMLDialogElement);

/** A copy counts its own revisions. @param {Draft} draft */
const beginCopy = (draft) => begin(numbered(draft, 1));

/** @param {string} game an id or a key */
const openGame = async (game) => beginCopy(await draftOfGame(game));

/** @param {File} file */
async function openFile(file) {
  const hasWeights = await isBundle(file);
  const { notice, ...draft } = await (hasWeights
    ? draftOfBundle(file)
    : readDraft(file.name, file));
  begin(draft);
  showNotice(notice ?? "");
  if (hasWeights) takeWeights(file, notice);
}

/**
 * The panel that tests them is out of sight, and whoever presses Play too soon loses them.
 * @param {File} file
 * @param {string | null} notice about the definition, which stays
 */
async function takeWeights(file, notice) {
  const { opened } = state;
  /** @param {string} text */
  const tell = (text) => showNotice(notice ? `${notice} ${text}` : text);
  tell(t("The weights in this file are being tested. Stay on this page until that is done."));
  const isImported = await importWeights(file);
  if (state.opened !== opened) return;
  tell(
    isImported
      ? t("The weights are imported.")
      : t("The weights are not imported. See “Teach the computer” below."),
  );
}

/** @param {string} id */
async function openDraft(id) {
  const kept = await newestOf(id);
  if (!kept) throw new Error(t("There is no such draft; it may have been deleted."));
  resume(kept);
}

/** Somebody else's design opens as a copy. @param {string} id */
async function openDesign(id) {
  /** @type {Design} */
  const { text, revision, is_mine } = await api("GET", `/api/designs/${encodeURIComponent(id)}`);
  const underWay = allDrafts().find(
    ({ design }) => design?.id === id && design.revision === revision,
  );
  if (underWay) return openDraft(underWay.id);
  const draft = await readDraft(`${id}.toml`, new Blob([text]));
  if (is_mine) begin(draft, { id, revision, text });
  else beginCopy(draft);
}

/** @param {string} kind */
function openBlank(kind) {
  const blank = structuredClone(vocabulary.blank);
  if (kind === "lines") changeKind(blank, "lines", "squares");
  if (kind === "hexagons") changeKind(blank, kind, kind);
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

function listDrafts() {
  const drafts = allDrafts();
  byId("own-drafts").hidden = !drafts.length;
  render(
    byId("draft-list"),
    drafts.map(({ id, name, updated }) => {
      const [isOpen, date] = [id === state.kept.id, dayAndTime(updated)];
      return entry(
        translated(name),
        isOpen ? t("{date}, open now", { date }) : date,
        () => openDraft(id),
        isOpen ? null : () => deleteDraft(id),
      );
    }),
  );
}

async function listOwn() {
  listDrafts();
  await lookAround();
  listDrafts();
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
        () => deleteDesign(id),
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
  await lookAround();
  sendSoon();
  const draftId = id ?? allDrafts()[0]?.id;
  if (design) await attempt(() => openDesign(design));
  else if (game) await attempt(() => openGame(game));
  else if (draftId) await attempt(() => openDraft(draftId));
  if (state.kept.id) return;
  openBlank("grid");
  if (!design && !game) showDialog();
}

byId("open").addEventListener("click", showDialog);
byId("game-search").addEventListener("input", narrowGames);
byId("open-cancel").addEventListener("click", () => dialog.close());
byId("open-browse").addEventListener("click", () => byId("open-file").click());
byId("open-file").addEventListener("change", () => {
  const field = byId("open-file", HTMLInputElement);
  const file = field.files?.[0];
  if (file) openAndClose(() => openFile(file));
  field.value = "";
});
for (const button of dialog.querySelectorAll("button")) {
  const { game, blank } = button.dataset;
  if (game) button.addEventListener("click", () => openAndClose(() => openGame(game)));
  if (blank) button.addEventListener("click", () => openAndClose(() => openBlank(blank)));
}
