/** Keeps this tab's place, and a position that is half set up, so that they survive a reload. */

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
    // The browser may forbid storage. A study is in the address too.
  }
}
