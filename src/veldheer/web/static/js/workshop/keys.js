/** The typed keys of a definition, as the server describes them, and their places in a draft. */

import { baseLetters, isTurned, king, letters, turned } from "./letters.js";
import { fileLetter, pointOf } from "./sheet.js";
import { draft, state, valueAt, vocabulary } from "./store.js";

/** @import {Field, Path} from "./types" */

/** In a field's path, this stands for each entry of a table or a list. */
export const EACH = "*";

/** @type {(path: Path) => Field | undefined} */
export const fieldAt = (path) =>
  vocabulary.fields.find((field) => field.path.join() === path.join());

/** @type {(field: Field) => Field[]} */
export const fieldsInside = ({ path }) =>
  vocabulary.fields.filter((other) => other.path.slice(0, -1).join() === path.join());

/** @type {(section: string) => Field[]} */
export const fieldsUnder = (section) =>
  vocabulary.fields.filter((field) => field.section === section);

/** @type {(field: Field) => string} */
export const keyOf = ({ path }) => String(path.at(-1));

/** @type {(place: Path, key: string) => Path} */
export const beside = (place, key) => [...place.slice(0, -1), key];

/** @type {(value: unknown) => boolean} */
export const isSet = (value) => (Array.isArray(value) ? value.length > 0 : Boolean(value));

/**
 * Where a table has a value on a field's path.
 * @param {any} holder
 * @param {Path} path
 * @returns {Path[]}
 */
export function placesIn(holder, [key, ...rest]) {
  if (holder === undefined) return [];
  if (key === undefined) return [[]];
  return (key === EACH ? Object.keys(holder) : [key]).flatMap((own) =>
    placesIn(holder[own], rest).map((place) => [own, ...place]),
  );
}

/** The piece whose key this is, if any. @param {Path} place */
const ownerOf = ([part, letter]) => (part === "pieces" ? String(letter) : "");

/**
 * The pieces that a key may name.
 * @param {Field} field
 * @param {Path} place
 */
export function offered({ control, without }, place) {
  const owner = ownerOf(place);
  return (control === "piece" ? baseLetters() : letters()).filter(
    (letter) =>
      !(without.includes("king") && letter === king()) &&
      !(without.includes("itself") && letter === owner) &&
      !(without.includes("turned") && isTurned(letter) && letter !== turned(owner)),
  );
}

export function fileLetters() {
  const width = draft().board.width - state.checked.origin[0];
  return Array.from({ length: Math.max(width, 1) }, (_, x) => fileLetter(x));
}

/**
 * What a key starts as: its suggestion, fitted to the draft. rules/keys.py explains the signs.
 * @param {Field} field
 * @param {Path} place
 * @param {any} wish
 * @returns {any}
 */
export function suggested(field, place, wish = field.suggestion) {
  const { pieces } = draft().start;
  const choices = offered(field, place);
  /** @param {string} sign */
  const piece = (sign) =>
    [pieces[sign]?.letter, sign, turned(ownerOf(place))].find((one) => choices.includes(one)) ??
    choices.find((letter) => letter !== king() && !isTurned(letter)) ??
    baseLetters()[0];
  switch (field.control) {
    case "table":
      return Object.fromEntries(
        fieldsInside(field)
          .filter((inner) => inner.is_required)
          .map((inner) => {
            const key = keyOf(inner);
            return [key, suggested(inner, [...place, key], wish?.[key])];
          }),
      );
    case "file":
      return typeof wish === "number" ? (fileLetters().at(wish) ?? "a") : wish;
    case "piece":
      return piece(wish);
    case "pieces":
    case "letters":
      if (Array.isArray(wish)) return wish.map(piece);
      return Object.keys(pieces)
        .filter((cell) => pointOf(cell)[1] === state.checked.origin[1])
        .sort()
        .map((cell) => pieces[cell].letter);
    default:
      return structuredClone(wish ?? {});
  }
}

export const hasFacings = () => vocabulary.facings.some((path) => valueAt(path));
export const hasHands = () => vocabulary.hands.some((path) => valueAt(path));
