/** A playtest's verdict and main figures, and the way to its whole report. */

import { t } from "../../i18n.js";
import { make, makeButton } from "../../page.js";
import { saveFile } from "../../save_file.js";

/** @import { PlaytestReport } from "#server" */

/**
 * @param {Element} parent
 * @param {PlaytestReport} report
 */
export function showSummary(parent, report) {
  const { data, summary } = report;
  const isComparison = summary.names.length > 1;
  for (const [index, game] of [data, data.against].entries()) {
    if (!game) continue;
    const { code, headline, reason, remarks } = game.verdict;
    const box = parent.appendChild(make("div", "playtest-verdict"));
    box.dataset.verdict = code;
    if (isComparison) box.append(make("p", "muted", summary.names[index] ?? ""));
    box.append(
      make("h3", "", headline),
      ...[reason, ...remarks].map((line) => make("p", "", line)),
    );
  }

  const opener = makeButton("button primary", () => open(report), t("Open the report"));
  const saver = makeButton("button", () => save(report), t("Save the report"));
  const table = make("table", "playtest-figures");
  if (isComparison) {
    const names = summary.names.map((name) =>
      Object.assign(make("th", "", name), { scope: "col" }),
    );
    table.createTHead().append(make("tr", "", make("td"), ...names));
  }
  const body = table.createTBody();
  for (const { label, cells } of summary.rows) {
    const row = body.insertRow();
    row.append(Object.assign(make("th", "", label), { scope: "row" }));
    for (const cell of cells) {
      const [value, interval] = cell ?? ["", null];
      row.append(
        make("td", "", `${value} `, interval ? make("small", "muted", `(${interval})`) : ""),
      );
    }
  }
  const notes = [...summary.notes, t("Brackets give 95% intervals.")].join(" ");
  parent.append(make("div", "row", opener, saver), table, make("p", "muted playtest-notes", notes));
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
