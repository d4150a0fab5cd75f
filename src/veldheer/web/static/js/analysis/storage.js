/** Keeps the work in this tab's storage, so that it survives a reload. */

import { t } from "../i18n.js";
import { showProblem } from "./page.js";

const PREFIX = "veldheer.analysis.";

/**
 * @param {string} name
 * @returns {any} null if nothing usable was kept
 */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function keep(name, value) {
  try {
    // First away, so that an older value cannot come back if this one does not fit.
    sessionStorage.removeItem(PREFIX + name);
    sessionStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    showProblem(t("The browser cannot keep all of this. Save your PGN before you leave."));
  }
}
