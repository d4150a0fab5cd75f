/** The rules page's button for printing a set. */

/** @import { Choices } from "./form.js" */
import { html } from "../board/dom.js";
import { t } from "../i18n.js";
import { downloadPdf } from "./download.js";
import { offerSet } from "./form.js";

const opener = /** @type {HTMLElement} */ (document.getElementById("print-set"));
const dialog = html("dialog", "", document.body);
const title = html("h2", "", dialog);
Object.assign(title, { id: "print-title", textContent: t("Print this game") });
dialog.setAttribute("aria-labelledby", title.id);

/** @param {Choices} choices */
function download({ parts, cell, ...others }) {
  const query = new URLSearchParams(others);
  for (const part of parts) query.append("parts", part);
  if (cell) query.set("cell", String(cell));
  return downloadPdf(`/api/print/sets/${encodeURIComponent(opener.dataset.game ?? "")}?${query}`);
}

const { buttons, offerPieceSets } = offerSet(dialog, download);
offerPieceSets("pieceSets" in opener.dataset);
const closer = Object.assign(html("button", "button"), { textContent: t("Close") });
buttons.firstElementChild?.after(closer);

closer.addEventListener("click", () => dialog.close());
opener.addEventListener("click", () => dialog.showModal());
