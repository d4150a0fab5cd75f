/** Finds or makes the figure for a pattern of arrows, and clears away those that nobody needs. */

import { fieldsUnder, isSet, keyOf } from "./keys.js";
import { PLAIN } from "./sheet.js";
import { put, vocabulary } from "./store.js";

/** @import {Draft, Figure} from "./types" */
/** @import {Mirror} from "./symmetry.js" */

const { compass, names } = vocabulary;
/** Codes that look like their arrows. @type {Record<string, string>} */
const LIKENESS = {
  ...Object.fromEntries([..."↑↗→↘↓↙←↖"].map((sign, way) => [way, sign])),
  "04": "↕",
  26: "↔",
  "0246": "+",
  1357: "x",
  "01234567": "*",
};
/** @type {(first: string, count: number) => string[]} */
const run = (first, count) =>
  Array.from({ length: count }, (_, n) => String.fromCharCode(first.charCodeAt(0) + n));
const CODES = [...run("A", 26), ...run("a", 26), ...run("α", 25), ...run("А", 64)];

/** @param {Figure | undefined} figure */
export const waysOf = (figure) =>
  compass.flatMap((word, way) => (figure?.arrows?.some((arrow) => arrow === word) ? [way] : []));

/** What the rules say of it, beyond its moves. @param {Record<string, any>} figure */
const rulesOf = (figure) =>
  fieldsUnder("figure").map((field) => (isSet(figure[keyOf(field)]) ? figure[keyOf(field)] : null));

/** @param {Figure} figure */
export const isOnlyArrows = (figure) =>
  !(figure.look || figure.moves?.length || rulesOf(figure).some(Boolean)) &&
  waysOf(figure).length > 0;

/** All but its name and arrows. @param {Figure} figure */
const emblemOf = (figure) =>
  JSON.stringify([figure.look ?? [figure.symbol], figure.moves ?? [], rulesOf(figure)]);

/** @type {(draft: Draft, code: string) => boolean} */
const isUsable = ({ board }, code) => board.kind === "grid" || /^[^-|/\\+X]$/u.test(code);

/** @type {(draft: Draft, wish?: string) => string} */
export const freeCode = (draft, wish = "") =>
  [wish, ...CODES].find((code) => code && isUsable(draft, code) && !draft.table.figures?.[code]) ??
  "";

/**
 * @param {Draft} draft
 * @param {Figure} wanted
 */
function codeFor(draft, wanted) {
  const ways = waysOf(wanted).join("");
  /** @param {Figure} figure */
  const isLike = (figure) =>
    waysOf(figure).join("") === ways &&
    (isOnlyArrows(wanted) ? isOnlyArrows(figure) : emblemOf(figure) === emblemOf(wanted));
  const known = Object.entries(draft.table.figures ?? {}).find(([, figure]) => isLike(figure));
  const code = known?.[0] ?? freeCode(draft, isOnlyArrows(wanted) ? LIKENESS[ways] : "");
  if (!known) put(draft.table, ["figures", code], wanted);
  return code;
}

/** @param {number[]} ways */
function arrowsName(ways) {
  const named = Object.entries(names.arrows).map(([language, word]) => {
    const points = names.compass[language].split(" ");
    return [language, `${word} ${ways.map((way) => points[way]).join(", ")}`];
  });
  return Object.fromEntries(named);
}

/**
 * @param {Draft} draft
 * @param {string} place
 * @param {string} code
 */
export function setFigure(draft, place, code) {
  const old = draft.board.cells[place];
  draft.board.cells[place] = code;
  dropIfUnused(draft, old);
}

/**
 * The cell keeps the rest of its figure.
 * @param {Draft} draft
 * @param {string} place
 * @param {number[]} ways
 */
export function setArrows(draft, place, ways) {
  if (!(place in draft.board.cells)) return;
  const old = draft.table.figures?.[draft.board.cells[place]];
  const sorted = [...new Set(ways)].sort();
  const hasEmblem = old && !isOnlyArrows(old);
  /** @type {Figure} */
  const figure = hasEmblem ? structuredClone(old) : { name: arrowsName(sorted) };
  put(figure, ["arrows"], sorted.length ? sorted.map((way) => compass[way]) : undefined);
  setFigure(draft, place, hasEmblem || sorted.length ? codeFor(draft, figure) : PLAIN);
}

/**
 * The figure as the mirror shows it. Directions that depend on the player need no turning.
 * @param {Draft} draft
 * @param {Figure} figure
 * @param {Mirror} mirror
 */
export function mirroredCode(draft, figure, mirror) {
  /** @type {<Word extends string>(word: Word) => Word} */
  const turned = (word) =>
    compass.includes(word)
      ? /** @type {typeof word} */ (compass[mirror.way(compass.indexOf(word))])
      : word;
  /** @type {<Word extends string>(words: Word[]) => Word[]} */
  const allTurned = (words) =>
    words.every((word) => words.includes(turned(word))) ? words : words.map(turned);
  const image = structuredClone(figure);
  image.arrows &&= allTurned(image.arrows);
  for (const move of image.moves ?? []) {
    const words = move.directions;
    if (words) move.directions = Array.isArray(words) ? allTurned(words) : turned(words);
  }
  if (JSON.stringify(image) === JSON.stringify(figure)) return null;
  if (isOnlyArrows(image)) image.name = arrowsName(waysOf(image));
  if (image.look) delete image.symbol;
  return codeFor(draft, image);
}

/**
 * A figure with a picture or moves is somebody's work, and stays unless it only adds arrows to another.
 * @param {Draft} draft
 * @param {string} code
 */
export function dropIfUnused(draft, code) {
  const figure = draft.table.figures?.[code];
  if (!figure?.arrows || Object.values(draft.board.cells).includes(code)) return;
  const others = Object.values(draft.table.figures ?? {}).filter((other) => other !== figure);
  if (isOnlyArrows(figure) || others.some((other) => emblemOf(other) === emblemOf(figure))) {
    put(draft.table, ["figures", code], undefined);
  }
}

/**
 * @param {Draft} draft
 * @param {string} code
 * @param {string} other a new code, or PLAIN to remove the figure
 */
export function replaceCode({ board, table }, code, other) {
  if (other !== PLAIN) put(table, ["figures", other], table.figures?.[code]);
  put(table, ["figures", code], undefined);
  for (const place in board.cells) if (board.cells[place] === code) board.cells[place] = other;
}

/** A drawing of lines has no room for long codes, nor for those that look like strokes. @param {Draft} draft */
export function recode(draft) {
  for (const code of Object.keys(draft.table.figures ?? {})) {
    if (!isUsable(draft, code)) replaceCode(draft, code, freeCode(draft));
  }
}
