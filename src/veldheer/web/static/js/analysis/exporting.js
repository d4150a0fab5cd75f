/** Saves or copies the game as PGN or PDF, and the position as FEN, SFEN or a picture. */

import { api } from "../api.js";
import { t } from "../i18n.js";
import { byId } from "../page.js";
import { downloadGame } from "../print/download.js";
import { saveFile } from "../save_file.js";
import { onClick } from "./page.js";
import { asRequest } from "./tree.js";

/**
 * @param {BlobPart} content
 * @param {string} type
 * @param {string} extension
 */
function save(content, type, extension) {
  saveFile(new Blob([content], { type }), `veldheer.${extension}`);
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    byId("copied").textContent = t("Copied.");
  } catch {
    byId("copied").textContent = t("The browser does not allow copying here.");
  }
}

/** @param {import("./study.js").Study} study */
export function offerExports(study) {
  /** @returns {Promise<string>} */
  async function pgn() {
    const request = asRequest(study.tree.flat());
    return (await api("POST", "/api/analysis/pgn", request)).pgn;
  }

  onClick("save-pgn", async () => save(await pgn(), "application/x-chess-pgn", "pgn"));
  onClick("copy-pgn", async () => copy(await pgn()));
  onClick("save-pdf", () =>
    downloadGame("/api/print/trees", study.board.drawing, asRequest(study.tree.flat())),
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
        ...study.tree.lineTo(study.node),
        orientation: study.board.orientation,
        pieces: study.board.drawing.piece_set,
        format,
      });
      const text = atob(picture.data);
      const bytes = Uint8Array.from(text, (sign) => sign.charCodeAt(0));
      save(bytes, picture.media_type, format);
    });
  }
}
