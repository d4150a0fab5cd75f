/** The dialog that takes a pasted or uploaded PGN or FEN, and the notes on what was read. */

import { api } from "../api.js";
import { t } from "../i18n.js";
import { byId, messageOf } from "../page.js";
import { make, onClick, setUsable } from "./page.js";

/**
 * @typedef {{is_fault: boolean, game: number | null, line: number | null, cause: string}} Note
 * @typedef {{games: import("./tree.js").FlatTree[], notes: Note[]}} Reading
 */

// In base64 this still fits in a request, which is at most 2 MB.
const MOST_BYTES = 1_400_000;

/**
 * The server gets the bytes, as it is better at finding their encoding and compression.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(t("This file cannot be read.")));
    reader.readAsDataURL(file.slice());
  });
}

/**
 * @param {Blob} file
 * @param {{game?: string, letters?: string | null}} options
 * @returns {Promise<Reading>}
 */
export async function read(file, options) {
  if (file.size > MOST_BYTES) {
    throw new Error(t("This is larger than 1.4 MB. Split it into smaller files first."));
  }
  const data = await inBase64(file);
  return api("POST", "/api/analysis/read", { ...options, data });
}

/** @param {Note} note */
function noteItem({ is_fault, game, line, cause }) {
  const places = [
    is_fault ? t("Fault") : t("Warning"),
    game && t("game {number}", { number: game }),
    line && t("line {number}", { number: line }),
  ];
  const item = make("li", is_fault ? "analysis-fault" : "");
  item.append(make("strong", "", `${places.filter(Boolean).join(", ")}: `));
  item.append(cause);
  return item;
}

/** @param {Note[]} notes */
export function showNotes(notes) {
  byId("note-list").replaceChildren(...notes.map(noteItem));
  byId("notes").hidden = notes.length === 0;
}

/**
 * @param {() => {key: string, name: string}} currentGame
 * @param {(reading: Reading) => Promise<void>} onRead gets at least one game
 */
export function offerOpening(currentGame, onRead) {
  const dialog = byId("open-dialog", HTMLDialogElement);
  const game = byId("open-game", HTMLSelectElement);
  const picker = byId("open-file", HTMLInputElement);
  const faults = byId("open-faults");
  let latest = 0;

  /** @param {Blob} file */
  async function open(file) {
    const request = ++latest;
    const letters = byId("open-letters", HTMLSelectElement).value || null;
    faults.replaceChildren();
    setUsable("open-read", false);
    try {
      const reading = await read(file, { game: game.value, letters });
      if (request !== latest || !dialog.open) return;
      if (reading.games.length) {
        await onRead(reading);
        dialog.close();
      } else faults.replaceChildren(...reading.notes.map(noteItem));
    } catch (error) {
      faults.replaceChildren(make("li", "", messageOf(error)));
    } finally {
      setUsable("open-read", true);
    }
  }

  onClick("open", () => {
    const { key, name } = currentGame();
    if (![...game.options].some((option) => option.value === key)) {
      const own = { value: key, text: name, hidden: false, disabled: false };
      Object.assign(byId("open-own-game"), own);
    }
    game.value = key;
    faults.replaceChildren();
    dialog.showModal();
    byId("open-text", HTMLTextAreaElement).select();
  });
  onClick("open-cancel", () => dialog.close());
  onClick("open-browse", () => picker.click());
  onClick("open-read", () => open(new Blob([byId("open-text", HTMLTextAreaElement).value])));
  picker.addEventListener("change", async () => {
    if (picker.files?.[0]) await open(picker.files[0]);
    // So that the same file, once mended, can be chosen again.
    picker.value = "";
  });
}
