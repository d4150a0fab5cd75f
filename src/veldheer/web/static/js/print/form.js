/** The choices for a printed set, with the button that makes it. */

import { html } from "../board/dom.js";
import { t } from "../i18n.js";
import { messageOf, remember } from "../page.js";
import { usualPaper } from "./download.js";

/**
 * @typedef {object} Choices
 * @property {string} paper
 * @property {string} language
 * @property {string[]} parts
 * @property {string} pieces the piece set
 * @property {number} [cell] in millimetres
 */

const CELL = { min: "10", max: "100", step: "0.5", value: "40" };

/**
 * @param {Element} parent
 * @param {string} name
 */
function field(parent, name) {
  const label = html("label", "field", parent);
  html("span", "", label).textContent = name;
  return label;
}

/**
 * @param {Element} parent
 * @param {string} name
 * @param {Record<string, string>} options
 * @param {string} chosen
 */
function choice(parent, name, options, chosen) {
  const select = html("select", "", field(parent, name));
  select.ariaLabel = name;
  for (const [value, text] of Object.entries(options)) select.add(new Option(text, value));
  select.value = chosen;
  return select;
}

/** @param {Element} parent */
function partTicks(parent) {
  const group = html("fieldset", "field", parent);
  html("legend", "", group).textContent = t("What to print");
  const names = { board: t("Board"), pieces: t("Pieces to cut out"), rules: t("Rule sheet") };
  return Object.entries(names).map(([value, name]) => {
    const label = html("label", "tick", group);
    const tick = html("input", "", label);
    label.append(name);
    return Object.assign(tick, { type: "checkbox", checked: true, value });
  });
}

/**
 * @param {Element} element
 * @param {(choices: Choices) => Promise<void>} download
 */
export function offerSet(element, download) {
  const form = html("form", "", element);
  const ticks = partTicks(form);
  const sets = { symbols: t("Japanese characters"), moves: t("Their moves, for beginners") };
  const pieces = choice(form, t("The pieces show"), sets, "symbols");
  const piecesField = /** @type {HTMLElement} */ (pieces.parentElement);
  piecesField.remove();
  const sizes = { fit: t("As large as fits on one sheet"), own: t("My own size, on more sheets") };
  const size = choice(form, t("Size of the board"), sizes, "fit");
  const cellField = field(form, t("Width of a cell in mm"));
  const cell = Object.assign(
    html("input", "", cellField),
    { type: "number", required: true },
    CELL,
  );
  const paper = choice(form, t("Paper"), { a4: "A4", letter: "Letter" }, usualPaper());
  const languages = { nl: "Nederlands", en: "English" };
  const language = choice(form, t("Language of the PDF"), languages, document.documentElement.lang);
  const problem = Object.assign(html("p", "error", form), { role: "alert" });
  const row = html("div", "row", form);
  const button = html("button", "button primary", row);
  Object.assign(button, { type: "submit", textContent: t("Download PDF") });
  const status = Object.assign(html("span", "muted", row), { role: "status" });

  function showCell() {
    cell.disabled = size.value === "fit";
    cellField.hidden = cell.disabled;
  }

  /** @param {boolean} hasPieceSets whether the game's pieces come in more than one set */
  function offerPieceSets(hasPieceSets) {
    if (!hasPieceSets) piecesField.remove();
    else if (!piecesField.parentElement) size.parentElement?.before(piecesField);
  }

  async function make() {
    const parts = ticks.filter((tick) => tick.checked).map((tick) => tick.value);
    if (parts.length === 0) throw new Error(t("Choose at least one thing to print."));
    const chosen = { paper: paper.value, language: language.value, pieces: pieces.value, parts };
    await download(cell.disabled ? chosen : { ...chosen, cell: cell.valueAsNumber });
  }

  showCell();
  size.addEventListener("change", showCell);
  paper.addEventListener("change", () => remember("paper", paper.value));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (button.ariaDisabled === "true") return;
    button.ariaDisabled = "true";
    problem.textContent = "";
    status.textContent = t("Making the PDF…");
    try {
      await make();
      status.textContent = t("Done. Print it at 100% (actual size).");
    } catch (error) {
      status.textContent = "";
      problem.textContent = messageOf(error);
    } finally {
      button.ariaDisabled = "false";
    }
  });
  return { buttons: row, offerPieceSets };
}
