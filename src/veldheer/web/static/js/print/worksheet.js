/** The page that makes a worksheet of puzzles: see worksheet.html. */

import { t } from "../i18n.js";
import { byId, within } from "../page.js";
import { downloadPdf } from "./download.js";
import { makePdfOnSubmit } from "./form.js";

const page = byId("worksheet");
const form = /** @type {HTMLFormElement} */ (within(page, "form"));
const { themes, easiest, hardest, count, number, answers, large } = form;
/** @type {Record<string, Record<string, number>>} by theme, and then by difficulty */
const counts = JSON.parse(page.dataset.counts ?? "{}");

function showFitting() {
  const fitting = Object.entries(counts[themes.value] ?? {})
    .filter(([level]) => +easiest.value <= +level && +level <= +hardest.value)
    .reduce((sum, [, more]) => sum + more, 0);
  const words = [t("Puzzles that fit: {count}.", { count: fitting })];
  if (fitting > 0 && fitting < +count.value) words.push(t("The worksheet will not be full."));
  if (fitting > 0 && number.value > 1 && number.value * count.value > fitting)
    words.push(t("Some were on an earlier worksheet too."));
  byId("fitting").textContent = words.join(" ");
}

async function make() {
  const query = new URLSearchParams();
  for (const [name, value] of new FormData(form)) if (value) query.set(name, String(value));
  for (const box of [answers, large]) query.set(box.name, String(box.checked));
  const game = encodeURIComponent(page.dataset.game ?? "");
  await downloadPdf(`/api/print/worksheets/${game}?${query}`);
  return answers.checked
    ? t("Done. The answers come last, so leave those out when you print for the class.")
    : t("Done.");
}

easiest.addEventListener("input", () => {
  if (+hardest.value < +easiest.value) hardest.value = easiest.value;
});
hardest.addEventListener("input", () => {
  if (+hardest.value < +easiest.value) easiest.value = hardest.value;
});
form.addEventListener("input", showFitting);
showFitting();
makePdfOnSubmit(form, make);
