// Fewer are taken in at a glance.
export const LEAST_TO_SEARCH = 6;

/** @param {string} text */
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * Whether a text has every word that was typed, whatever the capitals and accents.
 * @param {string} typed
 * @returns {(text: string) => boolean}
 */
export function matcherFor(typed) {
  const words = plain(typed).split(/[\s,]+/);
  return (text) => {
    const searched = plain(text);
    return words.every((word) => searched.includes(word));
  };
}
