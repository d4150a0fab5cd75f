/** The list of errors and warnings. Choosing one points out its cells and opens its panel. */

import { t } from "../i18n.js";
import { byId, capitalised, setText } from "../page.js";
import { icon } from "./controls.js";
import { redraw, state } from "./store.js";
import { reveal } from "./tabs.js";
import { h, render } from "./view.js";

/** @import {Finding} from "./types" */

const KINDS = {
  error: { label: t("Error"), icon: "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0M12 7v6M12 17v.1" },
  warning: { label: t("Warning"), icon: "M12 3l10 18H2zM12 10v4M12 18v.1" },
};

/** @param {Finding} finding */
function item(finding) {
  const { severity, message, remedy } = finding;
  const isShown = message === state.shownFinding;
  const onclick = () => {
    state.shownFinding = isShown ? "" : message;
    if (!isShown) reveal(finding);
    redraw();
  };
  const { label, icon: shape } = KINDS[severity];
  const words = h(
    "span",
    {},
    h("span.visually-hidden", {}, `${label}: `),
    capitalised(message),
    remedy && h("span.remedy", {}, remedy),
  );
  return h(
    "li",
    {},
    h(`button.finding.is-${severity}`, { "aria-pressed": isShown, onclick }, icon(shape), words),
  );
}

export function showFindings() {
  const { findings, text } = state.checked;
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const warnings = findings.length - errors;
  const playable = warnings
    ? t("It can be played. Warnings: {count}.", { count: warnings })
    : t("It can be played, and nothing looks odd.");
  setText(byId("verdict"), errors ? t("It cannot be played yet.") : text && playable);
  render(byId("findings"), findings.map(item));
}
