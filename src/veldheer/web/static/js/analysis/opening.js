/** The dialog that takes a pasted or uploaded PGN or FEN. */

import { api } from "../api.js";
import { t } from "../i18n.js";
import { byId, make, messageOf } from "../page.js";
import { noteItem, showNotes } from "./notes.js";
import { onClick, setUsable, showBoard } from "./page.js";
import { newToken, pathOf } from "./studies/requests.js";
import { shortened } from "./studies/titles.js";

/** @import { Opened, Reading } from "#server" */

// In base64 this still fits in a request, which is at most 2 MB.
const MOST_BYTES = 1_400_000;

/**
 * The server gets the bytes, as it is better at finding their encoding and compression.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
function inBase64(file) {
  if (file.size > MOST_BYTES) {
    throw new Error(t("This is larger than 1.4 MB. Split it into smaller files first."));
  }
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(t("This file cannot be read.")));
    reader.readAsDataURL(file.slice());
  });
}

/**
 * Reads without making a study.
 * @param {Blob} file
 * @param {{game?: string}} options
 * @returns {Promise<Reading>}
 */
export async function read(file, options) {
  return api("POST", "/api/analysis/read", { ...options, data: await inBase64(file) });
}

/** @param {import("./game_view.js").GameView} view */
export function offerOpening(view) {
  const dialog = byId("open-dialog", HTMLDialogElement);
  const game = byId("open-game", HTMLSelectElement);
  const picker = byId("open-file", HTMLInputElement);
  const encodings = byId("open-encoding", HTMLSelectElement);
  const faults = byId("open-faults");
  const adding = byId("open-adding", HTMLInputElement);
  let latest = 0;
  // The same request again, as after a lost answer, must not add its games twice.
  let last = { request: "", token: "" };

  /**
   * @param {Blob} file
   * @param {string | null} encoding
   * @returns {Promise<Opened & {id: string}>}
   */
  async function store(file, encoding) {
    const letters = byId("open-letters", HTMLSelectElement).value || null;
    const upload = { game: game.value, letters, encoding, data: await inBase64(file) };
    const target = adding.checked ? view.shelf.game.study : null;
    const stem = file instanceof File ? file.name.replace(/(\.[a-z]\w{1,3}){1,2}$/i, "") : "";
    const name = target?.name ?? (shortened(stem) || null);
    const request = JSON.stringify([target?.id, name, upload]);
    if (request !== last.request) last = { request, token: newToken() };
    const [id, writer] = [target?.id ?? last.token, last.token];
    const opened = await api("POST", `${pathOf(id)}/files`, { name, writer, upload });
    return { id, ...opened };
  }

  /**
   * @param {Blob} file
   * @param {string | null} encoding
   */
  async function open(file, encoding) {
    const request = ++latest;
    faults.replaceChildren();
    setUsable("open-read", false);
    try {
      const { id, first, offset, notes } = await store(file, encoding);
      if (request !== latest || !dialog.open) return;
      if (first !== null) {
        await view.open(id, first);
        showNotes(notes, offset);
        last.request = "";
        dialog.close();
        showBoard();
      } else faults.replaceChildren(...notes.map(noteItem));
    } catch (error) {
      faults.replaceChildren(make("li", "", messageOf(error)));
    } finally {
      setUsable("open-read", true);
    }
  }

  onClick("open", () => {
    const [key, name] = [view.tree.about.game, view.board.drawing.name];
    if (![...game.options].some((option) => option.value === key)) {
      const own = { value: key, text: name, hidden: false, disabled: false };
      Object.assign(byId("open-own-game"), own);
    }
    game.value = key;
    // A code page reads any bytes, so one that was left standing would garble the next file.
    encodings.value = "";
    adding.checked = false;
    byId("open-adding-field").hidden = !view.shelf.isStudy;
    const { name: studyName } = view.shelf.game.study;
    byId("open-adding-label").textContent = t("Add to “{name}”", { name: studyName });
    faults.replaceChildren();
    dialog.showModal();
    byId("open-text", HTMLTextAreaElement).select();
  });
  onClick("open-cancel", () => dialog.close());
  onClick("open-browse", () => picker.click());
  onClick("open-read", () =>
    open(new Blob([byId("open-text", HTMLTextAreaElement).value]), "utf-8"),
  );
  picker.addEventListener("change", async () => {
    if (picker.files?.[0]) await open(picker.files[0], encodings.value || null);
    // So that the same file, once mended, can be chosen again.
    picker.value = "";
  });
}
