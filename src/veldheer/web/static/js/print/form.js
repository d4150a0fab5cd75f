/** A form that makes a PDF, and the choices for a printed set: see print_form.html. */

import { t } from "../i18n.js";
import { messageOf, within } from "../page.js";
import { remember } from "../storage.js";
import { usualPaper } from "./download.js";

/**
 * @typedef {object} Choices
 * @property {string} paper
 * @property {string} language
 * @property {string[]} parts
 * @property {string} pieces the piece set
 * @property {number} [cell] in millimetres
 */

/**
 * Also looks after the choice of paper.
 * @param {HTMLFormElement} form
 * @param {() => Promise<string>} make gives what to say when it is done
 */
export function makePdfOnSubmit(form, make) {
  const [problem, status] = [within(form, ".error"), within(form, "[role=status]")];
  const [button, { paper }] = [within(form, ".primary"), form];
  paper.value = usualPaper();
  paper.addEventListener("change", () => remember("paper", paper.value));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (button.ariaDisabled === "true") return;
    button.ariaDisabled = "true";
    problem.textContent = "";
    status.textContent = t("Making the PDF…");
    try {
      status.textContent = await make();
    } catch (error) {
      status.textContent = "";
      problem.textContent = messageOf(error);
    } finally {
      button.ariaDisabled = "false";
    }
  });
}

/**
 * @param {Element} element that holds the form
 * @param {(choices: Choices) => Promise<void>} download
 */
export function offerSet(element, download) {
  const form = /** @type {HTMLFormElement} */ (within(element, "form"));
  const { pieces, size, cell, paper, language } = form;
  const [piecesField, cellField] = [pieces.parentElement, cell.parentElement];

  function showCell() {
    cell.disabled = size.value === "fit";
    cellField.hidden = cell.disabled;
  }

  /** @param {string[]} sets those that the game's pieces come in */
  function offerPieceSets(sets) {
    for (const option of pieces.options)
      option.hidden = option.disabled = !sets.includes(option.value);
    if (!sets.includes(pieces.value)) pieces.value = "symbols";
    if (sets.length < 2) piecesField.remove();
    else if (!piecesField.parentElement) size.parentElement?.before(piecesField);
  }

  async function make() {
    const parts = new FormData(form).getAll("parts").map(String);
    if (parts.length === 0) throw new Error(t("Choose at least one thing to print."));
    const chosen = { paper: paper.value, language: language.value, pieces: pieces.value, parts };
    await download(cell.disabled ? chosen : { ...chosen, cell: cell.valueAsNumber });
    return t("Done. Print it at 100% (actual size).");
  }

  offerPieceSets([]);
  showCell();
  size.addEventListener("change", showCell);
  makePdfOnSubmit(form, make);
  return { offerPieceSets };
}
