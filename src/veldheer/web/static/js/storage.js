/** What the browser keeps. It may forbid storage, or be full: a page then works without. */

const PREFIX = "veldheer.";

/**
 * @template T
 * @param {() => T} access
 */
function ifPossible(access) {
  try {
    return access();
  } catch {
    return null;
  }
}

/** @param {string} name */
export const recall = (name) => ifPossible(() => localStorage.getItem(PREFIX + name));

/**
 * Returns whether the browser took it.
 * @param {string} name
 * @param {string | null} value null removes it
 */
export function remember(name, value) {
  const key = PREFIX + name;
  ifPossible(() =>
    value === null ? localStorage.removeItem(key) : localStorage.setItem(key, value),
  );
  return recall(name) === value;
}

/** The names of all that is remembered. */
export const rememberedNames = () => ifPossible(() => Object.keys(localStorage)) ?? [];

/** @param {string | null} json null or damaged gives null */
export const parsed = (json) => ifPossible(() => JSON.parse(json ?? "null"));

/** @param {string} name */
export const recallInTab = (name) =>
  parsed(ifPossible(() => sessionStorage.getItem(PREFIX + name)));

/**
 * For this tab alone, so that it survives a reload.
 * @param {string} name
 * @param {unknown} value
 */
export function keepInTab(name, value) {
  ifPossible(() => {
    // First away, so that an older value cannot come back if this one does not fit.
    sessionStorage.removeItem(PREFIX + name);
    sessionStorage.setItem(PREFIX + name, JSON.stringify(value));
  });
}
