/** A playtest's verdict and main figures, and the way to its whole report. */

import { html } from "../../board/dom.js";
import { t } from "../../i18n.js";
import { saveFile } from "../../save_file.js";

/** @import { PlaytestReport } from "#server" */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Element} parent
 * @param {string} text
 */
export function worded(tag, className, parent, text) {
  const element = html(tag, className, parent);
  element.textContent = text;
  return element;
}

/**
 * @param {Element} parent
 * @param {PlaytestReport} report
 */
export function showSummary(parent, report) {
  const { data, summary } = report;
  const isComparison = summary.names.length > 1;
  for (const [index, game] of [data, data.against].entries()) {
    if (!game) continue;
    const box = html("div", "playtest-verdict", parent);
    box.dataset.verdict = game.verdict.code;
    if (isComparison) worded("p", "muted", box, summary.names[index] ?? "");
    worded("h3", "", box, game.verdict.headline);
    for (const line of [game.verdict.reason, ...game.verdict.remarks]) worded("p", "", box, line);
  }

  const buttons = html("div", "row", parent);
  worded("button", "button primary", buttons, t("Open the report")).onclick = () => open(report);
  worded("button", "button", buttons, t("Save the report")).onclick = () => save(report);

  const table = html("table", "playtest-figures", parent);
  if (isComparison) {
    const heading = table.createTHead().insertRow();
    heading.insertCell();
    for (const name of summary.names) worded("th", "", heading, name).scope = "col";
  }
  const body = table.createTBody();
  for (const { label, cells } of summary.rows) {
    const row = body.insertRow();
    worded("th", "", row, label).scope = "row";
    for (const cell of cells) {
      const [value, interval] = cell ?? ["", null];
      const place = worded("td", "", row, `${value} `);
      if (interval) worded("small", "muted", place, `(${interval})`);
    }
  }
  const notes = [...summary.notes, t("Brackets give 95% intervals.")];
  worded("p", "muted playtest-notes", parent, notes.join(" "));
}

/** @param {PlaytestReport} report */
function open(report) {
  try {
    // The new tab gets a copy of this storage. A blob would inherit this page's ban on styles.
    sessionStorage.setItem("playtest-report", report.html);
  } catch {
    save(report);
    return;
  }
  if (!window.open("/playtest/report")) save(report);
}

/** @param {PlaytestReport} report */
function save(report) {
  saveFile(new Blob([report.html], { type: "text/html" }), `${report.data.game}-playtest.html`);
}
