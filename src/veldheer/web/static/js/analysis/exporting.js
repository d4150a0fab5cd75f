/** Saves or copies the game or the study as PGN, the game as PDF, and the position as FEN, SFEN or a picture. */

import { ApiError, api } from "../api.js";
import { copyText } from "../clipboard.js";
import { t } from "../i18n.js";
import { byId } from "../page.js";
import { downloadGame } from "../print/download.js";
import { saveFile } from "../save_file.js";
import { onClick, showProblem } from "./page.js";
import { pathOf } from "./studies/requests.js";
import { asRequest, asReviewed } from "./tree.js";

const PGN = "application/x-chess-pgn";

/** @param {string} text */
async function copy(text) {
  byId("copied").textContent = (await copyText(text)) ? t("Copied.") : "";
}

/** @param {string} id */
async function fetchStudy(id) {
  const headers = { "Accept-Language": document.documentElement.lang };
  const response = await fetch(`${pathOf(id)}/pgn`, { headers }).catch(() => {
    throw new Error(t("The server cannot be reached."));
  });
  const brokenOff = () => {
    throw new Error(t("The download broke off, so no file was saved. Try again."));
  };
  if (response.ok) return response.text().catch(brokenOff);
  throw new ApiError(response.status, (await response.json().catch(brokenOff)).detail);
}

/** @param {import("./game_view.js").GameView} view */
export function offerExports(view) {
  const { shelf } = view;

  /**
   * Under the study's name, and the game's number if it is one of several.
   * @param {BlobPart} content
   * @param {string} type
   * @param {string} extension
   */
  function save(content, type, extension, isOneOfMany = shelf.headings.length > 1) {
    const words = `${shelf.game.study.name} ${(isOneOfMany && shelf.game.number) || ""}`;
    const name = words.replace(/[^\p{L}\p{M}\p{N}-]+/gu, " ").trim() || "veldheer";
    saveFile(new Blob([content], { type }), `${name}.${extension}`);
  }

  /** @returns {Promise<string>} */
  async function pgn() {
    return (await api("POST", "/api/analysis/pgn", asReviewed(view.tree.flat()))).pgn;
  }

  async function wholeStudy() {
    const { id } = shelf.game.study;
    await shelf.outbox.send();
    if (shelf.outbox.entries.some(({ game, failure }) => failure && game.study.id === id)) {
      throw new Error(t("The file would lack your unsaved changes. Save that game by itself."));
    }
    return fetchStudy(id);
  }

  onClick("save-pgn", async () => save(await pgn(), PGN, "pgn"));
  onClick("save-study", async () => {
    const text = await wholeStudy();
    save(text, PGN, "pgn", false);
    // The server writes such a line in place of a game that it cannot read.
    const gaps = text.split("\n").filter((line) => line.startsWith("% "));
    showProblem(gaps.map((line) => line.slice(2)).join(" "));
  });
  onClick("copy-pgn", async () => copy(await pgn()));
  onClick("save-pdf", () =>
    downloadGame("/api/print/trees", view.board.drawing, asRequest(view.tree.flat())),
  );
  for (const notation of ["fen", "sfen"]) {
    onClick(`copy-${notation}`, () => {
      const field = byId(notation, HTMLTextAreaElement);
      field.select();
      return copy(field.value);
    });
  }
  for (const format of ["png", "svg"]) {
    onClick(`save-${format}`, async () => {
      const picture = await api("POST", "/api/analysis/picture", {
        ...view.tree.lineTo(view.node),
        orientation: view.board.orientation,
        pieces: view.board.drawing.piece_set,
        format,
      });
      const text = atob(picture.data);
      const bytes = Uint8Array.from(text, (sign) => sign.charCodeAt(0));
      save(bytes, picture.media_type, format);
    });
  }
}
