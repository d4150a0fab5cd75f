/** Asks the server for a PDF, and saves it. */

import { arrived, request } from "../api.js";
import { saveFile } from "../save_file.js";
import { recall } from "../storage.js";

// The command line's list is in printing/paper.py.
const LETTER_COUNTRIES = /-(US|CA|MX|PH|CL|CO|VE|CR|GT|PA|PR|SV|NI|DO|BZ)$/;
// Browsers all over the world say en-US, so the clock must agree.
const LETTER_ZONES = /^(America\/|Pacific\/Honolulu|Asia\/Manila)/;

/** The paper that was chosen last, or else that of the reader's country. */
export function usualPaper() {
  const chosen = recall("paper");
  if (chosen === "a4" || chosen === "letter") return chosen;
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return LETTER_COUNTRIES.test(navigator.language) && LETTER_ZONES.test(zone) ? "letter" : "a4";
}

/**
 * Rejects with the server's reason if it refuses.
 * @param {string} path
 * @param {unknown} [body] to post
 */
export async function downloadPdf(path, body) {
  const response = await request(body ? "POST" : "GET", path, { body });
  const pdf = await arrived(response.blob());
  saveFile(pdf, response.headers.get("Content-Disposition")?.split('"')[1] ?? "veldheer.pdf");
}

/**
 * On the usual paper, and with the pieces that the board shows.
 * @param {string} path
 * @param {Drawing} drawing
 * @param {unknown} [body] to post
 */
export function downloadGame(path, { piece_set }, body) {
  return downloadPdf(`${path}?paper=${usualPaper()}&pieces=${piece_set}`, body);
}
