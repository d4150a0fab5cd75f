/** The keys of the pieces: a letter, or "+P" for the other side of P. */

import { keep, state, table, vocabulary } from "./store.js";

export const ALPHABET = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const ARTICLE = /^(the|an?|de|het|een|['’]t) /i;

/** @param {string} letter */
export const isTurned = (letter) => letter.startsWith("+");

/** @param {string} letter */
export const turned = (letter) => `+${letter}`;

/** What it is once captured. @param {string} letter */
export const baseOf = (letter) => letter.slice(-1);

export const letters = () => Object.keys(table().pieces);

export const baseLetters = () => letters().filter((letter) => !isTurned(letter));

export const king = () => table().ending.king;

/** Those that can be in a reserve. */
export const spareLetters = () => baseLetters().filter((letter) => letter !== king());

export const hasRoomForKind = () => letters().length < vocabulary.limits.kinds;

/**
 * Whether another piece is written so in any language, or the FEN needs it for a piece that is owed.
 * @param {string} letter
 * @param {string} [owner] the piece that asks
 */
export const isTaken = (letter, owner) =>
  (letter === "G" && Boolean(table().reserve?.give_back)) ||
  Object.entries(table().pieces).some(
    ([key, kind]) =>
      baseOf(key) !== owner && [baseOf(key), ...Object.values(kind.letter ?? {})].includes(letter),
  );

/**
 * The first that is free of the name's initials, and then of its other letters.
 * @param {string} name without accents
 * @param {string} own the letter that the piece has, and keeps if none is free
 */
export function letterFor(name, own) {
  const words =
    name
      .replace(ARTICLE, "")
      .toUpperCase()
      .match(/[A-Z]+/g) ?? [];
  const wishes = [...words.map((word) => word[0]), ...words.join("")];
  return wishes.find((letter) => !isTaken(letter, own)) ?? own;
}

/** Whether the editor gave it out, and not the designer or a file. @param {string} letter */
export const isAutomatic = (letter) => Boolean(state.kept.automaticLetters?.includes(letter));

/**
 * A letter that a piece has left stays on the list, since undo may bring it back.
 * @param {string} letter
 * @param {boolean} isOn
 */
export function setAutomatic(letter, isOn) {
  if (isAutomatic(letter) === isOn) return;
  const others = (state.kept.automaticLetters ?? []).filter((other) => other !== letter);
  keep({ automaticLetters: isOn ? [...others, letter] : others });
}
