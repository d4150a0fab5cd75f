/** "Found while reading": the faults and doubts in what was opened last. */

import { t } from "../i18n.js";
import { byId, make } from "../page.js";

/** @import { Note } from "#server" */

/** @type {{notes: Note[], offset: number}} */
let shown = { notes: [], offset: 0 };

/** @param {Note} note */
export function noteItem({ is_fault, game, line, cause }) {
  const places = [
    is_fault ? t("Fault") : t("Warning"),
    game && t("game {number}", { number: game }),
    line && t("line {number}", { number: line }),
  ];
  const place = make("strong", "", `${places.filter(Boolean).join(", ")}: `);
  return make("li", is_fault ? "analysis-fault" : "", place, cause);
}

/**
 * @param {Note[]} notes
 * @param {number} offset a game's number in the study, less that in a note
 */
export function showNotes(notes, offset = 0) {
  shown = { notes, offset };
  byId("note-list").replaceChildren(...notes.map(noteItem));
  byId("notes").hidden = notes.length === 0;
}

/**
 * After a correction. The slip's own card tells what is still wrong, also if it is undone.
 * @param {number | null} number of the game in its study
 */
export function dropFaultOf(number) {
  const { notes, offset } = shown;
  const others = notes.filter(
    ({ is_fault, game }) => !(is_fault && game && game + offset === number),
  );
  showNotes(others, offset);
}
