/** Parts a comment into the words for people and the codes for programs. */

// The moves after a slip, as records/slips/unread.py writes them.
const UNREAD =
  /\[%unread (?:en|nl|de)(?: plus)?( variation)?\]([^[]*(?:\[(?!%)[^[]*)*)\[%unread end\]/g;
// Also clocks, evaluations, arrows and the mark for a diagram.
const CODES = new RegExp(`${UNREAD.source}|\\[%[^\\][]*\\]|\\[#\\]`, "g");

/** @param {string} comment */
export function wordsOf(comment) {
  return comment.replace(CODES, "").replace(/ {2,}/g, " ").trim();
}

/**
 * @param {string} comment
 * @returns {string[]}
 */
export function codesOf(comment) {
  return comment.match(CODES) ?? [];
}

/** @param {string} comment */
export function unreadIn(comment) {
  return [...comment.matchAll(UNREAD)].map(([code, variation, text = ""]) => ({
    code,
    isVariation: !!variation,
    moves: text.replace(/\{[^{}]*\}|\$\d+|\[\\+%[^\][]*\]/g, " ").trim(),
  }));
}
